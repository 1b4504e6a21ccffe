import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Links each class of a file that `trials.ts` wrote, in a loader of its own, and prints a line for it. */
public class Trials {
    static final int COMPANION = 0, LINK = 1, RUN = 2, LINK_COMPANION = 3;
    static final Map<String, byte[]> companions = new HashMap<>();

    static class Loader extends ClassLoader {
        final String name;
        final byte[] bytes;

        Loader(String name, byte[] bytes) {
            this.name = name;
            this.bytes = bytes;
        }

        @Override
        protected Class<?> loadClass(String wanted, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(wanted);
            if (loaded != null) return loaded;
            byte[] own = wanted.equals(name) ? bytes : companions.get(wanted);
            return own == null ? super.loadClass(wanted, resolve) : defineClass(wanted, own, 0, own.length);
        }
    }

    interface Use {
        Object apply() throws Exception;
    }

    static String attempt(Use use) {
        try {
            return String.valueOf(use.apply());
        } catch (Throwable thrown) {
            return (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).getClass().getName();
        }
    }

    static String use(Class<?> type) {
        return String.join(" ",
                attempt(() -> type.getModifiers() + type.getSimpleName() + type.getEnclosingMethod()),
                attempt(() -> type.getAnnotations().length + type.getGenericSuperclass().getTypeName()),
                attempt(() -> type.getDeclaredClasses().length + type.getNestHost().getName() + type.isSealed()),
                attempt(() -> type.isRecord() ? type.getRecordComponents().length : type.getDeclaredFields().length),
                attempt(() -> {
                    int count = 0;
                    for (Method each : type.getDeclaredMethods()) count += each.getParameters().length + each.getAnnotations().length;
                    return count;
                }),
                attempt(() -> {
                    Method method = type.getDeclaredMethod("method", int.class);
                    method.setAccessible(true);
                    return method.invoke(null, 0) + " " + method.invoke(null, 1);
                }));
    }

    static String outcome(ClassLoader loader, String name, boolean runs) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            // This links it, and initializes nothing.
            type.getFields();
            return runs ? "ok: " + use(type) : "ok";
        } catch (Throwable thrown) {
            return thrown.toString();
        }
    }

    public static void main(String[] args) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])));
        PrintStream out = new PrintStream(new BufferedOutputStream(System.out, 512));
        Loader shared = new Loader("", null);
        for (int task = in.read(); task >= 0; task = in.read()) {
            String name = in.readUTF();
            byte[] bytes = in.readNBytes(in.readInt());
            if (task == COMPANION) companions.put(name, bytes);
            else {
                String text = outcome(task == LINK_COMPANION ? shared : new Loader(name, bytes), name, task == RUN);
                out.println(text.lines().findFirst().get());
            }
        }
        out.flush();
    }
}
