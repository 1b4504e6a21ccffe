import static support.Show.*;

import java.io.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

public class Finalizers {
    static final List<String> finalized = Collections.synchronizedList(new ArrayList<>());
    static volatile Object revived;

    static class Named implements Cloneable, Serializable {
        String name;

        Named(String name) {
            this.name = name;
        }

        Named copy(String newName) throws CloneNotSupportedException {
            Named copy = (Named) clone();
            copy.name = newName;
            return copy;
        }

        @Override
        protected void finalize() {
            finalized.add(name);
        }
    }

    static class Heir extends Named {
        Heir(boolean fails) {
            super("heir");
            if (fails) throw new IllegalStateException();
        }
    }

    static class Silenced extends Named {
        Silenced() {
            super("silenced");
        }

        @Override
        protected void finalize() {}
    }

    static class Phoenix extends Named {
        final int[] luggage = {7};

        Phoenix() {
            super("phoenix");
        }

        @Override
        protected void finalize() {
            super.finalize();
            revived = this;
            throw new IllegalStateException("nobody hears this");
        }
    }

    static String fail() {
        throw new IllegalStateException();
    }

    static List<String> collect(int awaited) throws InterruptedException {
        System.gc();
        System.runFinalization();
        // That does not wait for those that are still on their way to the queue.
        while (finalized.size() < awaited) Thread.sleep(1);
        // Any that should not have run gets its chance, and the last that did comes to its end.
        CountDownLatch done = new CountDownLatch(1);
        new Object() {
            @Override
            protected void finalize() {
                done.countDown();
            }
        };
        System.gc();
        done.await();
        List<String> names = new ArrayList<>(finalized);
        finalized.clear();
        Collections.sort(names);
        return names;
    }

    public static void main(String[] args) throws Exception {
        Named kept = new Named("kept");
        new Named("lost");
        new Silenced();
        kept.copy("cloned");
        Named.class.getDeclaredConstructor(String.class).newInstance("reflected");
        show("ways to make one", collect(3));

        attempt("after Object's constructor", () -> new Heir(true));
        attempt("before it", () -> new Named(fail()));
        show("only the first is finalized", collect(1));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(kept);
        ((Named) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()).name = "read";
        show("deserialized", collect(1));

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Phoenix phoenix = new Phoenix();
        Reference<Object> weak = new WeakReference<>(phoenix.luggage);
        Reference<Object> phantom = new PhantomReference<>(phoenix, queue);
        System.gc();
        phoenix = null;
        show("revived", collect(1) + " " + ((Phoenix) revived).luggage[0] + " " + weak.get() + " " + phantom.refersTo(revived));
        revived = null;
        show("but only once", collect(0) + " " + (queue.remove() == phantom));

        for (int i = 0; i < 4000; i++) new Named("many");
        show("in a hot loop", collect(4000).size());
        Reference.reachabilityFence(kept);
    }
}
