import java.awt.AWTEvent;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Toolkit;
import java.awt.event.ComponentEvent;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Plays a file of scenarios. Verdicts are also kept in a file, so that a new JVM can go on from there. */
public final class Driver {
    private static final int SECONDS_EACH = 30;
    private static final int POLL_MILLISECONDS = 50;
    /** The game leaks threads and pictures with each new game. */
    private static final int GAMES_PER_JVM = 300;
    private static final int RESTART = 3;
    private static volatile Scenario current = new Scenario("start");

    private Driver() {}

    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(System.out, true, "UTF-8");
        System.setOut(new PrintStream("game.log")); // the game talks a lot
        List<Scenario> scenarios = read(Paths.get(args[0]));
        Path record = Paths.get(args[1]);
        List<String> verdicts = Files.exists(record) ? Files.readAllLines(record) : new ArrayList<>();

        Toolkit.getDefaultToolkit().addAWTEventListener(Driver::onComponent, AWTEvent.COMPONENT_EVENT_MASK);
        FutureTask<Void> boot = new FutureTask<>(() -> {
            Table.boot();
            return null;
        });
        new Thread(boot).start();
        try {
            boot.get(2 * SECONDS_EACH, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(2);
        }
        while (verdicts.size() < scenarios.size()) {
            current = scenarios.set(verdicts.size(), null);
            Scenario.Verdict verdict = play(current);
            out.println(verdict + " " + current.title);
            if (verdict != Scenario.Verdict.PASS || Boolean.getBoolean("verbose")) {
                new ArrayList<>(current.log).forEach(line -> out.println("    " + line));
            }
            verdicts.add(verdict.name());
            Files.write(record, Collections.singleton(verdict.name()), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            if (verdict == Scenario.Verdict.HANG || verdicts.size() % GAMES_PER_JVM == 0) {
                Runtime.getRuntime().halt(RESTART);
            }
        }
        int passed = Collections.frequency(verdicts, "PASS");
        out.println(passed + " of " + verdicts.size() + " scenarios passed");
        Runtime.getRuntime().halt(passed == verdicts.size() ? 0 : 1);
    }

    /** A file that is named from the caller's folder. */
    static File file(String name) {
        return Paths.get(System.getProperty("caller")).resolve(name).toFile();
    }

    private static Scenario.Verdict play(Scenario scenario) throws Exception {
        FutureTask<Scenario.Verdict> game = new FutureTask<>(scenario::play);
        EventQueue.invokeLater(game);
        for (int waited = 0; waited < SECONDS_EACH * 1000; waited += POLL_MILLISECONDS) {
            try {
                return game.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillPlaying) {
                Peer.answerIfAsked();
            }
        }
        return Scenario.Verdict.HANG;
    }

    private static void onComponent(AWTEvent event) {
        if (event.getID() == ComponentEvent.COMPONENT_SHOWN && event.getSource() instanceof Dialog) {
            Dialog dialog = (Dialog) event.getSource();
            if (dialog.isModal()) {
                EventQueue.invokeLater(() -> current.pilot.answerDialog(dialog));
            }
        }
    }

    private static List<Scenario> read(Path file) throws IOException {
        List<Scenario> scenarios = new ArrayList<>();
        for (String raw : Files.readAllLines(file)) {
            String line = raw.trim();
            if (line.startsWith("== ")) {
                scenarios.add(new Scenario(line.substring(3)));
            } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith("card ")) {
                if (scenarios.isEmpty()) {
                    throw new IOException("a command stands before the first `== title`: " + line);
                }
                Scenario last = scenarios.get(scenarios.size() - 1);
                last.commands.add(line.replace("~", last.title.split(":")[0]));
            }
        }
        return scenarios;
    }
}
