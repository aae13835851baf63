<card name="Grove Sage">
 <rules-author-comment> Two<!-- a comment --> parts, &#198; &amp; <![CDATA[<more>]]>
 </rules-author-comment>
 <keywords> ONE  TWO </keywords>
 <init>
  <registers>
   <register index="toughness" value="-2"/>
   <register index="power"><value><counter restriction-zone="hand"><is-this/></counter></value></register>
  </registers>
  <colors>red white</colors><idcards>artifact creature</idcards><properties>wizard 
  flying 300</properties>
 </init>
 <actions>
  <action reference-name="own"><repeat/><shuffle name="renamed" zone="library"/><remove-object object-name="charge"><test><true/></test></remove-object></action>
  <action reference-name="counted"><hop><value><counter count-player="true"><false/></counter></value></hop></action>
  <action reference-name="two"><choice hop="1" cancel="true" controller="opponent"><text>Say "x" &amp; 'y'</text><either><macro/></either><either><macro/></either><either><macro><default><abort/></default></macro></either><either/></choice></action>
 </actions>
 <abilities>
  <ability ref="cast-spell"/>
  <activated-ability reference-name="first" name="a" picture="p.gif" zone="graveyard" controller="opponent" optimize="last" play-as-spell="false">
   <playable><or left="instant" right="sorcery"/></playable>
   <test><and>
    <ability-is name="a"/><ability-source name="b"/><action-source name="c"/><controller player="you"/>
    <database property="card.text" value="v"/><deck-counter threshold="4"><has-name name="X"/></deck-counter>
    <different left="1" right="-1"/><equal left="%x" right="turnid"/><false/><true/><null/>
    <has restriction-zone="anywhere"><is-copy/></has><has ref="is-creature" restriction-zone="play"/>
    <has-ability name="a"/><has-action name="b" card="tested"/><has-color color="blue"/>
    <has-color><color><card-colors/></color></has-color><has-id-card idcard="land"/><has-keyword name="ONE"/>
    <has-private-object object-name="k"/><has-property property="elf" not-created-by-me="true"/>
    <has-property property="elf" color-mask="this"/><has-property property="elf" idcard-mask="saved"/>
    <has-property property="elf" property-mask="saved2"/><in-idcard idcard="land"/><in-zone zone="delayed buffer"/>
    <inf left="yes" right="no"/><inf-equal left="id" right="mana-pool"/><is/><is target="owner" other="you"/>
    <is-ability/><is-ability type="triggered" target="tested"/><is-aborting/><is-aborting card="this" by="creator"/>
    <is-face-up/><is-player/><is-spell/><is-this/><is-this player="opponent"/><not ref="context.test"/>
    <or><owner player="opponent"/><phase-is phase="main"/><phase-is phase-index="1"/></or>
    <playable-ability idcard="instant"/><position position="bottom" min="1" max="all"/><previous-zone zone="side"/>
    <replace-tested by="attachedto"><test ref="is-creature"/></replace-tested><sup left="?" right="nocare"/>
    <sup-equal left="a" left-class="java.lang.String" right="3" right-class="int"/>
    <target-list/><target-list target="you" list-index="-1" raise-event="FALSE" container="saved"/>
    <valid-attachment/><valid-target-attachment from="tested"/><xor left="1" right="2"/>
   </and></test>
   <cost><pay-mana colorless="1" controller="you"><red><manapaid color="red"/></red></pay-mana></cost>
   <effects><sound file="first.wav"/></effects>
  </activated-ability>
  <activated-ability reference-name="second" playable="instant" zone="play" resolution="hidden_low">
   <effects><untap/></effects><cost><insert-ability ref="first"/></cost>
  </activated-ability>
  <triggered-ability resolution="auto"><when><is-this/></when><cost><insert-ability ref="second"/></cost></triggered-ability>
  <replacement-ability zone="hand" layer="1" optimize="action"><casting/><effects><insert-ability ref="first"/></effects></replacement-ability>
  <system-ability name="s"><losing-game/></system-ability>
</abilities></card>
