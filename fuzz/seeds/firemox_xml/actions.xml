<card name="Grove Sage">
 <actions>
  <action reference-name="own"><repeat/><shuffle name="renamed" zone="library"/><remove-object object-name="charge"><test><true/></test></remove-object></action>
  <action reference-name="counted"><hop><value><counter count-player="true"><false/></counter></value></hop></action>
  <action reference-name="two"><choice hop="1" cancel="true" controller="opponent"><text>Say "x" &amp; 'y'</text><either><macro/></either><either><macro/></either><either><macro><default><abort/></default></macro></either><either/></choice></action>
 </actions>
<abilities>  <activated-ability playable="this" zone="hand"><effects>
   <abort/><detach-me/><lethal-damage/><resolve-hidden/><unregister-this/><update-life/><update-toughness/>
   <add-ability ref="cast-spell"><until><become-tapped/></until></add-ability>
   <add-ability><triggered-ability zone="stack"><become-untapped/></triggered-ability><until/></add-ability>
   <add-ability ref="each-turn"><actions><tap/></actions></add-ability>
   <add-object object-name="charge"/><assign-damage value="1" from="this" to="you" type="damage-any"/>
   <assign-damage-from-to value="1" from="this" to="you"/><assign-damage-list value="2"/><attach/>
   <attach-list><valid-attachment><true/></valid-attachment></attach-list>
   <copy-card card="this" to="tested"/>
   <copy-card card="this" to="tested"><excludes name="true" colors="1..3"><idcards><value><card-types/></value></idcards></excludes></copy-card>
   <create-ability>
    <setregister><register index="0" value="5"/></setregister><save target2="you"/>
    <replacement-ability zone="play"><faced-up/></replacement-ability><until><faced-down/><casting/></until>
   </create-ability>
   <create-ability><ability ref="each-turn"/></create-ability>
   <create-card><card name="Token"><init><idcards>creature</idcards></init><attachment><valid-target><is-this/></valid-target></attachment></card></create-card>
   <create-modifier><object name="charge"/></create-modifier>
   <face-down/><face-up for="you"/><force-play hop="1" must-be-played="true"><card-test><is-copy/></card-test></force-play>
   <generate-event name="declared-attacking" attacking="this"/><generate-event name="declared-blocking" attacking="tested" blocking="this"/>
   <give-mana color="green" value="2" to="you"><restriction><is-spell/></restriction></give-mana>
   <give-mana value="manacost"/><give-mana black="1" white="2"/>
   <hide-zone zone="hand" for="opponent"/><show-zone zone="library" for="everyone"/><hop value="1"/><if-then-hop elsehop="1"/>
   <input-color register="stack" index="0" operation="set" values="1 2" colorless="true" multiselect="true"/>
   <input-number register="this" index="power" operation="add" minimum="0" maximum="3" strict-max="false"/>
   <input-property register="ability" index="1" operation="set" values="elf..wizard"/>
   <input-zone register="game.static" index="1"><text>Where?</text><values><value register="stack" index="0"/></values></input-zone>
   <lose-game player="you"/><modify-register register="target" index="state" operation="clear"/>
   <modify-register register="required-mana" index="red" operation="minus"><value register="this" base="true" index="power"/></modify-register>
   <move-card controller="you" destination="library" position="2" silent="true"/><move-object object-name="charge" from="this" to="tested"/>
   <move-player-card controller="you" from="library" to="hand" position="bottom"/><msg type="yesno"><text> Well? </text></msg>
   <next-current-player player="opponent"/><next-phase phase="main"/><next-phase phase-index="0"/><pile destination="library"/>
   <private-object operation="add" object="this" object-name="k"/><private-object operation="save" object="you" object-name="k"/>
   <private-object operation="remove" object="this" object-name="k"/><private-object operation="clear"/>
   <repeat value="1"/><restore-card card="this"/><rot0/><rot90/><set-id-card idcard="land" land="creature"/><skip-phase phase="cleanup"/>
   <target type="private-object" name="k"/><target type="player" mode="all"/><target type="card" mode="random" restriction-zone="hand"/>
   <target type="dealtable" mode="all" raise-event="true" hop="abortme" cancel="true" restriction-zone="anywhere"/>
   <target type="target" mode="opponentchoose" raise-event="false" hop="2"><test><equal right="1"><left register="stack" index="0"/></equal></test></target>
   <action ref="own" value="2"><test ref="is-creature"/></action><action ref="own"><value><bit-count value="7"/></value></action>
   <action ref="counted"><counter-test><is-player/></counter-test></action>
   <action ref="two"><actions><tap/><action ref="may"><actions><untap/></actions></action></actions><actions/></action>
  </effects></activated-ability>
</abilities></card>
