package vitrine.instrument;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Starts the agents that are written in Java, as the manifests of their JARs ask. */
public final class JavaAgents {
    private JavaAgents() {}

    /** The VM calls this with what follows each {@code -javaagent:}. */
    private static void startBeforeMain(String option) {
        String[] parts = option.split("=", 2);
        try {
            start(parts[0], parts.length > 1 ? parts[1] : null, "Premain-Class");
        } catch (IOException problem) {
            System.err.println("Error: -javaagent:" + option + ": " + problem.getMessage());
            System.exit(1);
        }
    }

    /** The VM calls this for a JAR that is run with {@code -jar} and names its own agent. */
    private static void startForLauncher(String path) throws IOException {
        start(path, "", "Launcher-Agent-Class");
    }

    public static void attach(String path, String options) throws IOException {
        start(path, options, "Agent-Class");
    }

    private static void start(String path, String options, String classAttribute) throws IOException {
        File file = new File(path).getAbsoluteFile();
        if (!file.isFile()) throw new IOException("there is no file " + path);
        try (JarFile jar = new JarFile(file)) {
            Manifest manifest = jar.getManifest();
            Attributes attributes = manifest == null ? new Attributes() : manifest.getMainAttributes();
            String className = attributes.getValue(classAttribute);
            if (className == null) throw new IOException("the manifest of " + path + " has no " + classAttribute);
            Instrumentation instrumentation =
                    create(allows(attributes, "Can-Redefine-Classes"), allows(attributes, "Can-Retransform-Classes"));
            StringTokenizer bootPath = new StringTokenizer((String) attributes.getOrDefault(BOOT_CLASS_PATH, ""));
            while (bootPath.hasMoreTokens()) {
                appendToBootClassPath(file.toURI().resolve(URI.create(bootPath.nextToken())).getPath());
            }
            instrumentation.appendToSystemClassLoaderSearch(jar);
            callAgent(instrumentation, className.trim(), options, classAttribute.equals("Premain-Class"));
        }
    }

    private static final Attributes.Name BOOT_CLASS_PATH = new Attributes.Name("Boot-Class-Path");

    private static boolean allows(Attributes attributes, String name) {
        return Boolean.parseBoolean(String.valueOf(attributes.getValue(name)).trim());
    }

    private static native Instrumentation create(boolean canRedefine, boolean canRetransform);

    private static native void appendToBootClassPath(String path);

    private static native void callAgent(Instrumentation instrumentation, String className, String options, boolean isPremain);
}
