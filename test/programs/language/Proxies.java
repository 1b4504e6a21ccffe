import static support.Show.*;

import java.io.IOException;
import java.lang.reflect.*;
import java.util.*;

public class Proxies {
    public interface Store {
        long put(String key, double value, int... flags) throws IOException;
        boolean isOpen();
        void close();
        default String describe() { return "open: " + isOpen(); }
    }

    interface Local { char initial(); }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    public static void main(String[] args) throws Exception {
        List<String> target = new ArrayList<>();
        @SuppressWarnings("unchecked")
        List<String> logged = proxy(List.class, (self, method, arguments) -> {
            show("  " + method.getName(), arguments);
            return method.invoke(target, arguments);
        });
        Collections.addAll(logged, "b", "a");
        logged.sort(null);
        show("list", logged + " " + logged.hashCode());
        result("wrapped twice", () -> logged.get(5));

        Store store = proxy(Store.class, (self, method, arguments) -> {
            if (method.isDefault()) return InvocationHandler.invokeDefault(self, method, arguments);
            return switch (method.getName()) {
                case "isOpen" -> true;
                case "put" -> arguments[0] == null ? null : (Object) (long) ((int[]) arguments[2]).length;
                default -> throw new IOException("undeclared");
            };
        });
        show("calls", store.describe() + " " + store.put("k", 1.5, 1, 2, 3));
        failureKind("null for a long", () -> store.put(null, 0));
        attempt("checked", store::close);
        result("wrong result", () -> proxy(Local.class, (self, method, arguments) -> "text").initial());
        show("class", Proxy.isProxyClass(store.getClass()) + " " + store.getClass().getModule() + " " + store.getClass().getSuperclass());
        result("not an interface", () -> proxy(String.class, (self, method, arguments) -> null));
    }
}
