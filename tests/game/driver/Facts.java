import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import net.sf.firemox.clickable.target.Target;
import net.sf.firemox.clickable.target.card.AbstractCard;
import net.sf.firemox.clickable.target.card.CardFactory;
import net.sf.firemox.clickable.target.card.MCard;
import net.sf.firemox.clickable.target.player.Player;
import net.sf.firemox.modifier.model.ObjectFactory;
import net.sf.firemox.stack.StackManager;
import net.sf.firemox.test.True;
import net.sf.firemox.zone.MZone;

/** Describes players and cards in the words that `expect` and `show` use. */
final class Facts {
    private static final List<String> COLOURS = Arrays.asList("black", "blue", "green", "red", "white");
    private static final String[] TYPES = {"creature", "artifact", "land", "enchantment"};
    private static final int[] TYPE_MASKS = {0x2002, 0x4002, 0x82, 0x12};

    private Facts() {}

    /** "you", "opp", or a card with its controller, as in "opp:Forest". */
    static String name(Target target) {
        if (target instanceof Player) {
            return ((Player) target).idPlayer == Table.YOU ? "you" : "opp";
        }
        AbstractCard card = (AbstractCard) target;
        return name(card.getController()) + ":" + card.getCardName();
    }

    /** A card's controller may be left out. */
    static boolean isCalled(Target target, String wanted) {
        String name = name(target);
        return name.equalsIgnoreCase(wanted) || name.length() > 4 && name.substring(4).equalsIgnoreCase(wanted);
    }

    static List<String> of(Player player) {
        List<String> facts = new ArrayList<>();
        facts.add("life=" + player.registers[Table.LIFE]);
        facts.add("poison=" + player.registers[Table.POISON]);
        List<MCard> cards = Table.cards();
        for (String zone : Arrays.asList("hand", "library", "graveyard", "play", "exile")) {
            int id = Table.ZONES.indexOf(zone);
            facts.add(zone + "=" + cards.stream().filter(c -> c.getIdZone() == id && c.getController() == player).count());
        }
        facts.add("mana=" + symbols(Pilot.pool(player)));
        return facts;
    }

    static List<String> of(MCard card) {
        List<String> facts = new ArrayList<>();
        facts.add(Table.ZONES.get(card.getIdZone()));
        if (card.getIdZone() == Table.LIBRARY) {
            MZone library = card.getContainer();
            facts.add(library.getBottom() == card ? "bottom" : "depth=" + library.getRealIndexOf(card).key);
        }
        if (card.getIdZone() != Table.PLAY) {
            return facts;
        }
        for (int i = 0; i < TYPES.length; i++) {
            if (card.hasIdCard(TYPE_MASKS[i])) {
                facts.add(TYPES[i]);
            }
        }
        if (facts.contains("creature")) {
            facts.add(card.getValue(Table.POWER) + "/" + card.getValue(Table.TOUGHNESS));
        }
        for (int i = 0; i < COLOURS.size(); i++) {
            if (card.hasIdColor(1 << i)) {
                facts.add(COLOURS.get(i));
            }
        }
        for (int property : new TreeSet<>(card.getProperties())) {
            facts.add(CardFactory.exportedProperties.getOrDefault(property, "#" + property).toLowerCase());
        }
        if (card.tapped) {
            facts.add("tapped");
        }
        count(facts, "damage", card.getValue(Table.DAMAGE));
        count(facts, "loyalty", card.getValue(Table.LOYALTY));
        for (String counter : new TreeSet<>(Reflect.<Map<String, ?>>get(ObjectFactory.class, "objectModels").keySet())) {
            count(facts, counter, card.getNbObjects(counter, True.getInstance()));
        }
        if (card.isAttached()) {
            facts.add("on=" + ((MCard) card.getParent()).getCardName());
        }
        return facts;
    }

    /** A line for each player and each card outside the libraries. */
    static List<String> all() {
        List<String> lines = new ArrayList<>();
        for (Player player : StackManager.PLAYERS) {
            lines.add(name(player) + " " + of(player));
        }
        for (MCard card : Table.cards()) {
            if (card.getIdZone() != Table.LIBRARY) {
                lines.add(name(card) + " " + of(card));
            }
        }
        return lines;
    }

    /** Amounts of mana, as in "2BB". */
    static String symbols(int[] mana) {
        StringBuilder text = new StringBuilder(mana[0] > 0 ? String.valueOf(mana[0]) : "");
        for (int colour = 1; colour < mana.length; colour++) {
            for (int i = 0; i < mana[colour]; i++) {
                text.append(Table.MANA.charAt(colour));
            }
        }
        return text.length() == 0 ? "0" : text.toString();
    }

    private static void count(List<String> facts, String what, int amount) {
        if (amount != 0) {
            facts.add(what + "=" + amount);
        }
    }
}
