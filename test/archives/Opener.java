import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;

/** Reads each JAR that is named in three ways, and prints what each gives. */
public class Opener {
    public static void main(String[] args) {
        System.out.println("On the class path: " + attempt(() -> Class.forName("Absent", false, ClassLoader.getSystemClassLoader())));
        for (String name : args) {
            File file = new File(name);
            String outcomes = attempt(() -> byDirectory(file)) + " | " + attempt(() -> asStream(file)) + " | "
                    + attempt(() -> byLoader(file));
            System.out.println(file.getName() + ": " + outcomes);
        }
    }

    static String attempt(Callable<Object> reading) {
        try {
            return "read " + reading.call();
        } catch (Exception e) {
            return e instanceof java.io.IOException ? e.toString() : e.getClass().getName();
        }
    }

    static int hash(InputStream in) throws Exception {
        return Arrays.hashCode(in.readAllBytes());
    }

    static Object byDirectory(File file) throws Exception {
        try (JarFile jar = new JarFile(file)) {
            int sum = jar.getManifest() == null ? 0 : jar.getManifest().getMainAttributes().size();
            for (JarEntry entry : Collections.list(jar.entries())) sum += hash(jar.getInputStream(entry));
            return sum;
        }
    }

    static Object asStream(File file) throws Exception {
        try (InputStream in = new FileInputStream(file); JarInputStream jar = new JarInputStream(in)) {
            int sum = 0;
            while (jar.getNextEntry() != null) sum += hash(jar);
            return sum;
        }
    }

    static Object byLoader(File file) throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {file.toURI().toURL()}, null)) {
            // Not from the parent, which sees the boot class path.
            URL url = loader.findResource("data.txt");
            return url == null ? "nothing" : hash(url.openStream());
        }
    }
}
