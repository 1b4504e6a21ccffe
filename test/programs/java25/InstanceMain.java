import static support.Show.*;

/** The launcher makes an instance, and calls the main that it inherits, past a private one. */
public class InstanceMain extends InstanceMainBase {
    static {
        show("initialized", StackWalker.getInstance().walk(frames -> frames.count()));
    }

    InstanceMain() {
        show("constructed", new Throwable().getStackTrace());
    }

    private static void main(String[] args) {
        throw new AssertionError();
    }

    @Override
    public String name() {
        return "the subclass";
    }
}

abstract class InstanceMainBase implements InstanceMainStart {}

interface InstanceMainStart {
    String name();

    default void main() {
        show("runs on", name() + " in " + Thread.currentThread().getName());
        throw new IllegalStateException("from a default method");
    }
}
