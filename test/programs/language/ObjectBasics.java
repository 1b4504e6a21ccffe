// options: -ea -da:ObjectBasics$Trusted
import static support.Show.*;

import java.util.*;

/** Identity, cloning, interning, boxing and assertions. */
public class ObjectBasics {
    static class Sheep implements Cloneable {
        long tag = 1L << 40;
        List<String> wool = new ArrayList<>();
        @Override public Sheep clone() throws CloneNotSupportedException { return (Sheep) super.clone(); }
    }

    static class Trusted {
        static void check() { assert false; }
    }

    public static void main(String[] args) throws Exception {
        Sheep dolly = new Sheep();
        int hash = dolly.hashCode();
        Sheep copy;
        synchronized (dolly) {
            copy = dolly.clone();
            show("clone", List.of(copy != dolly, copy.tag, copy.wool == dolly.wool, Thread.holdsLock(copy), copy.hashCode() != hash));
        }
        Map<Object, Integer> identities = new IdentityHashMap<>();
        for (int i = 0; i < 1000; i++) identities.put(new Object(), i);
        System.gc();
        show("hashes survive", hash == System.identityHashCode(dolly) && new ArrayList<>(identities.keySet()).stream().allMatch(identities::containsKey));
        show("of null", System.identityHashCode(null));
        result("not cloneable", () -> new ObjectBasics().clone());

        String built = new StringBuilder("vit").append("rine").toString();
        String fresh = new StringBuilder("never").append(hash).toString();
        show("interning", List.of(built == "vitrine", built.intern() == "vitrine", fresh.intern() == fresh, "€\0".intern() == "€" + "\0"));
        show("boxes", List.of(Integer.valueOf(127) == Integer.valueOf(127), Integer.valueOf(128) == Integer.valueOf(128), Long.valueOf(1).equals(1)));

        attempt("assertion", () -> { assert args.length > 0 : "needs " + 1; });
        attempt("switched off", Trusted::check);
        show("in the library", String.class.desiredAssertionStatus());
    }
}
