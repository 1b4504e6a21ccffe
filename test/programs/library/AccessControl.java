import static support.Show.*;

import java.security.*;
import java.util.*;
import java.util.function.Supplier;
import support.MemoryLoader;

/** Access control follows the protection domains on the stack. */
@SuppressWarnings("removal")
public class AccessControl {
    public static class Library implements Supplier<Object> {
        @Override
        public Object get() {
            return AccessController.doPrivileged((PrivilegedAction<Object>) () -> {
                AccessController.checkPermission(new RuntimePermission("special"));
                return "granted to the library";
            });
        }
    }

    static class Trusting extends ClassLoader {
        Class<?> define(String name) {
            PermissionCollection all = new Permissions();
            all.add(new AllPermission());
            byte[] bytes = MemoryLoader.bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length, new ProtectionDomain(null, all));
        }
    }

    static class Callers extends SecurityManager {
        Object list() { return getClassContext(); }
    }

    public static void main(String[] args) throws Exception {
        Permission special = new RuntimePermission("special");
        attempt("ours", () -> AccessController.checkPermission(special));
        result("on the class path", new Library()::get);
        result("trusted", ((Supplier<?>) new Trusting().define("AccessControl$Library").getConstructor().newInstance())::get);
        attempt("granted to all", () -> AccessController.getContext().checkPermission(new PropertyPermission("java.version", "read")));
        show("callers", Callers.class.getDeclaredMethod("list").invoke(new Callers()));
    }
}
