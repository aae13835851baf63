import java.util.Arrays;
import java.util.concurrent.ConcurrentLinkedQueue;
import net.sf.firemox.network.MSocketListener;
import net.sf.firemox.network.message.CoreMessage;
import net.sf.firemox.network.message.CoreMessageType;

/** The opponent's choice between replacement effects. It is the one answer for which the game blocks its own thread. */
final class Peer {
    private static volatile Thread gameThread;

    private Peer() {}

    /** Gives the game an empty inbox. Its constructor is left out, since that starts a thread which reads the inbox. */
    static void connect() throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Object listener = unsafe.getMethod("allocateInstance", Class.class)
                .invoke(Reflect.get(unsafe, "theUnsafe"), MSocketListener.class);
        Reflect.set(listener, "messages", new ConcurrentLinkedQueue<CoreMessage>());
        Reflect.set(MSocketListener.class, "instance", listener);
        gameThread = Thread.currentThread();
    }

    /** Chooses the first effect, if the game is waiting for that. Called from another thread. */
    static void answerIfAsked() {
        Thread thread = gameThread;
        if (thread == null || thread.getState() != Thread.State.WAITING) {
            return;
        }
        if (Arrays.stream(thread.getStackTrace()).anyMatch(call -> call.getMethodName().equals("readReplacementAnswer"))) {
            MSocketListener.getInstance().stack(new CoreMessage(CoreMessageType.REPLACEMENT_ANSWER, (byte) 0, (byte) 0));
        }
    }
}
