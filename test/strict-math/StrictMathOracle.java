import java.io.*;
import java.lang.reflect.Method;

/** Reads pairs of doubles, and writes for each pair the results of the functions that the arguments name. */
public class StrictMathOracle {
    public static void main(String[] names) throws Exception {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
        Method[] functions = new Method[names.length];
        for (Method method : StrictMath.class.getMethods()) {
            for (int i = 0; i < names.length; i++) if (method.getName().equals(names[i])) functions[i] = method;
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
