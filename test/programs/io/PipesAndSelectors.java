import static support.Show.*;

import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;

/** Threads that wait for each other in pipes and selectors, and each way to end such a wait. */
public class PipesAndSelectors {
    static Thread start(String label, Computation work) {
        Thread thread = new Thread(() -> result(label, work));
        thread.start();
        Thread.yield();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        Thread reader = start("more than a pipe holds", () -> {
            ByteBuffer buffer = ByteBuffer.allocate(200_000);
            while (pipe.source().read(buffer) >= 0) {}
            return buffer.position();
        });
        pipe.sink().write(ByteBuffer.allocate(150_000));
        pipe.sink().close();
        reader.join();

        Pipe selected = Pipe.open();
        Selector selector = Selector.open();
        SelectionKey key = selected.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        show("empty", selector.select(2) + " " + selected.source().read(ByteBuffer.allocate(1)));
        Thread woken = start("woken", selector::select);
        selector.wakeup();
        woken.join();
        Thread ready = start("ready", () -> selector.select() + " " + key.isReadable());
        selected.sink().write(ByteBuffer.allocate(1));
        ready.join();
        selector.close();
        selected.source().close();
        attempt("no reader", () -> selected.sink().write(ByteBuffer.allocate(1)));

        Pipe silent = Pipe.open();
        Thread interrupted = start("interrupted", () -> silent.source().read(ByteBuffer.allocate(1)));
        interrupted.interrupt();
        interrupted.join();
    }
}
