<card name="Grove Sage">
<abilities>
  <triggered-ability zone="play"><arranged-zone zone="library"/></triggered-ability>
  <triggered-ability zone="play"><assigned-damage><source-test><is-this/></source-test><destination-test><is-player/></destination-test></assigned-damage></triggered-ability>
  <triggered-ability zone="play"><attached-to><attached-test><is-this/></attached-test><by-test><false/></by-test></attached-to></triggered-ability>
  <triggered-ability zone="play"><before-phase phase-index="1"><test><false/></test></before-phase></triggered-ability>
  <triggered-ability zone="play"><catch-exception name="e"/></triggered-ability>
  <triggered-ability zone="play"><declared-attacking/></triggered-ability>
  <triggered-ability zone="play"><declared-blocking><attacking-test><is-this/></attacking-test><blocking-test><false/></blocking-test></declared-blocking></triggered-ability>
  <triggered-ability zone="play"><detached><detached-test><is-this/></detached-test><from-test><false/></from-test></detached></triggered-ability>
  <triggered-ability zone="play"><end-of-phase phase="cleanup"/></triggered-ability>
  <triggered-ability zone="play"><given-mana color="red"><source-test><is-this/></source-test><player-test><false/></player-test></given-mana></triggered-ability>
  <triggered-ability zone="play"><lethal-damage/></triggered-ability>
  <triggered-ability zone="play"><modified-color color="red" red="blue"/></triggered-ability>
  <triggered-ability zone="play"><modified-controller/></triggered-ability>
  <triggered-ability zone="play"><modified-idcard idcard="land"/></triggered-ability>
  <triggered-ability zone="play"><modified-owner/></triggered-ability>
  <triggered-ability zone="play"><modified-property property="elf"/></triggered-ability>
  <triggered-ability zone="play"><modified-register register="player" index="life"><destination-test><false/></destination-test></modified-register></triggered-ability>
  <triggered-ability zone="play"><modified-register register="card" operation="add" index="0" index-sup="5"/></triggered-ability>
  <triggered-ability zone="play"><moved-card><source-test><is-this/></source-test></moved-card></triggered-ability>
  <triggered-ability zone="play"><targeted><destination-test><is-this/></destination-test></targeted></triggered-ability>
  <triggered-ability zone="play"><update-toughness/></triggered-ability>
 </abilities>
 <modifiers>
  <ability-modifier ref="cast-spell" operation="Remove" name="m" live-update="false" activation-zone="hand" layer="global"><while><is-this/></while></ability-modifier>
  <ability-modifier operation="clear"/><ability-modifier><abilities><ability ref="each-turn"/></abilities></ability-modifier>
  <additional-cost-modifier><test><is-this/></test><cost><tap/></cost></additional-cost-modifier>
  <color-modifier color="red"/><color-modifier operation="clear"/><controller-modifier player="you"/>
  <idcard-modifier idcard="land" operation="and-not"/><idcard-modifier operation="clear"/>
  <playable-zone-modifier zone="graveyard" lose="TRUE"/><property-modifier property="flying" operation="remove"/>
  <register-indirection index="power" value="3" operation="add"/><register-modifier index="power" value="-1"/>
  <static-modifier filter-zone="hand"><modifiers><property-modifier property="elf" linked="false"/></modifiers></static-modifier>
 </modifiers>
</card>
