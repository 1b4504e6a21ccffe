import java.io.*;
import java.lang.reflect.Method;

/** Reads pairs of doubles, and writes for each pair the results of the functions named, such as Math.sin. */
public class MathOracle {
    public static void main(String[] names) throws Exception {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
        Method[] functions = new Method[names.length];
        for (int i = 0; i < names.length; i++) {
            String[] parts = names[i].split("\\.");
            for (Method method : Class.forName("java.lang." + parts[0]).getMethods()) if (method.getName().equals(parts[1])) functions[i] = method;
        }
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out))) {
            while (in.available() > 0) {
                double x = in.readDouble();
                double y = in.readDouble();
                for (Method function : functions) {
                    out.writeDouble((Double) (function.getParameterCount() == 1 ? function.invoke(null, x) : function.invoke(null, x, y)));
                }
            }
        }
    }
}
