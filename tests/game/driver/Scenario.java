import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.sf.firemox.clickable.ability.Ability;
import net.sf.firemox.clickable.target.card.MCard;
import net.sf.firemox.clickable.target.player.Player;
import net.sf.firemox.stack.EventManager;
import net.sf.firemox.stack.StackManager;

/** One game: a title and its commands. */
final class Scenario {
    /** FAIL is an unmet expectation or a refused move. CRASH is an exception in the game. */
    enum Verdict { PASS, FAIL, CRASH, HANG }

    private static final int FIGHTERS = 10;
    private static final Pattern NUMBERED = Pattern.compile("(.*?)(?: #(\\d+))?");

    final String title;
    final List<String> commands = new ArrayList<>();
    final List<String> log = new ArrayList<>();
    final Pilot pilot = new Pilot(log);
    private List<String> shown = new ArrayList<>();
    private Verdict verdict = Verdict.PASS;

    Scenario(String title) {
        this.title = title;
    }

    /** Runs on Swing's thread, as the game's clicks do. */
    Verdict play() {
        try {
            Peer.connect();
            Table.newGame();
            until("main");
            for (String command : commands) {
                log.add(command);
                run(command);
                if (pilot.trouble != null) {
                    throw pilot.trouble;
                }
            }
        } catch (Refusal refusal) {
            fail(refusal.getMessage());
        } catch (Throwable crash) {
            Throwable cause = crash;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            log.add("  ! " + cause + " at " + Arrays.stream(cause.getStackTrace()).limit(5).collect(Collectors.toList()));
            verdict = Verdict.CRASH;
        }
        return verdict;
    }

    private void run(String line) throws IOException {
        String verb = line.split(" ", 2)[0];
        String rest = line.substring(verb.length()).trim();
        if (verb.equals("refuse")) {
            refuse(rest);
            return;
        }
        if (verb.equals("try")) {
            attempt(rest);
            return;
        }
        String[] halves = (" " + rest).split(" > ", 2);
        String object = halves[0].trim();
        pilot.answers.clear();
        if (halves.length == 2) {
            pilot.answers.addAll(items(halves[1]));
        }
        switch (verb) {
            case "you":
            case "opp":
                put(Table.player(verb), object);
                break;
            case "deck":
                Table.deck(Driver.file(object), Table.player("you"));
                break;
            case "cast":
                start(object);
                resolve();
                break;
            case "start":
                start(object);
                break;
            case "resolve":
                resolve();
                break;
            case "each":
                each(object);
                break;
            case "attack":
            case "block":
                List<String> later = new ArrayList<>(pilot.answers);
                pilot.answers.clear();
                pilot.answers.addAll(items(object));
                pilot.answers.addAll(later);
                until(verb.equals("attack") ? "declare-attacking" : "declare-blocking");
                break;
            case "brawl":
                pilot.fighters = FIGHTERS;
                until("eot");
                pilot.fighters = 0;
                break;
            case "until":
                until(object);
                break;
            case "expect":
                expect(object);
                break;
            case "mark":
                shown = Facts.all();
                break;
            case "show":
                show();
                break;
            default:
                throw new IllegalArgumentException("unknown command " + verb);
        }
        if (!pilot.answers.isEmpty()) {
            throw new Refusal("the game never asked for " + pilot.answers);
        }
    }

    private void refuse(String command) throws IOException {
        try {
            run(command);
            fail("the game allows it");
        } catch (Refusal expected) {
            log.add("  refused: " + expected.getMessage());
        }
    }

    /** Goes on whether or not the game allows the command. */
    private void attempt(String command) throws IOException {
        try {
            run(command);
        } catch (Refusal refusal) {
            log.add("  refused: " + refusal.getMessage());
            pilot.answers.clear();
            resolve();
        }
    }

    private void put(Player owner, String zoneAndCards) throws IOException {
        String[] parts = zoneAndCards.split(" ", 2);
        for (String name : items(parts[1])) {
            MCard card = Table.put(name, owner, Table.ZONES.indexOf(parts[0]));
            pilot.refresh();
            resolve();
            ready(card);
        }
    }

    private void start(String numbered) {
        Matcher parts = NUMBERED.matcher(numbered);
        parts.matches();
        int index = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)) - 1;
        for (MCard card : pilot.ending == null ? named(parts.group(1)) : new ArrayList<MCard>()) {
            List<Ability> offers = pilot.offers(card);
            if (index < offers.size()) {
                pilot.activate(offers.get(index));
                return;
            }
        }
        throw new Refusal(numbered + " is not on offer");
    }

    /** Plays every ability that a permanent offers, readying it in between. */
    private void each(String name) {
        for (MCard card : named(name)) {
            if (card.getIdZone() != Table.PLAY || pilot.ending != null) {
                continue;
            }
            ready(card);
            for (Ability ability : pilot.offers(card)) {
                ready(card);
                if (pilot.ending == null && pilot.offers(card).contains(ability)) {
                    pilot.activate(ability);
                    resolve();
                    log.add("  ability paid=" + Facts.symbols(pilot.paid));
                    show();
                }
            }
        }
    }

    /** Untapped, and not summoning sick. */
    private static void ready(MCard card) {
        card.tap(false);
        card.registers[Table.STATE] = 0;
        card.cachedRegisters[Table.STATE] = 0;
    }

    private void resolve() {
        pilot.passUntil(StackManager::isEmpty);
    }

    /** Passes to the next phase of that name, as in "eot" or "opp upkeep". */
    private void until(String where) {
        String phase = where.replaceFirst("^(you|opp) ", "");
        int index = EventManager.phaseIndex;
        int player = StackManager.idCurrentPlayer;
        pilot.passUntil(() -> EventManager.phaseIndex != index || StackManager.idCurrentPlayer != player);
        pilot.passUntil(() -> StackManager.isEmpty() && EventManager.currentPhaseType().phaseName.equals(phase)
                && !where.startsWith(StackManager.idCurrentPlayer == Table.YOU ? "opp " : "you "));
    }

    private void expect(String claim) {
        String[] parts = claim.split(" is ", 2);
        List<List<String>> candidates = new ArrayList<>();
        if (parts[0].equals("paid")) {
            candidates.add(Arrays.asList(Facts.symbols(pilot.paid)));
        } else if (parts[0].equals("game")) {
            candidates.add(Arrays.asList(pilot.ending == null ? "on" : pilot.hasWon() ? "won" : "lost"));
        } else if (parts[0].matches("you|opp")) {
            candidates.add(Facts.of(Table.player(parts[0])));
        } else {
            named(parts[0]).forEach(card -> candidates.add(Facts.of(card)));
        }
        List<String> wanted = Arrays.asList(parts[1].split(", "));
        if (candidates.stream().noneMatch(facts -> wanted.stream()
                .allMatch(w -> w.startsWith("!") ? !facts.contains(w.substring(1)) : facts.contains(w)))) {
            fail(parts[0] + " is " + candidates);
        }
    }

    /** Logs the lines that are new since the last `show` or `mark`. */
    private void show() {
        List<String> now = Facts.all();
        for (String line : now) {
            if (!shown.remove(line)) {
                log.add("  = " + line);
            }
        }
        shown = now;
    }

    private void fail(String reason) {
        log.add("  ! " + reason);
        verdict = Verdict.FAIL;
    }

    private static List<MCard> named(String name) {
        return Table.cards().stream().filter(card -> Facts.isCalled(card, name)).collect(Collectors.toList());
    }

    private static List<String> items(String text) {
        return text.isEmpty() ? new ArrayList<>() : Arrays.asList(text.trim().split(" \\| "));
    }
}
