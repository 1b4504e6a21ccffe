package vitrine.javac;

import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTool;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Keeps javac's output in memory, and remembers what it has listed: nothing on one class path changes, and listing
 * java.lang and java.util again would be a large part of a small compile.
 */
@ClientCodeWrapper.Trusted
final class MemoryFileManager extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();
    private final Map<JavaFileObject, String> binaryNames = new IdentityHashMap<>();
    private List<ClassInput> inputs = List.of();
    private List<ClassOutput> outputs = new ArrayList<>();
    private final Map<String, GeneratedFile> generated = new LinkedHashMap<>();
    private ClassLoader processorLoader;

    MemoryFileManager(List<String> classPath) throws IOException {
        super(JavacTool.create().getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8));
        var paths = new ArrayList<Path>();
        for (String entry : classPath) {
            paths.add(Path.of(entry));
        }
        // WhiteBox, and the others that any program may use.
        paths.add(Path.of(System.getProperty("java.home"), "lib", "vitrine", "shipped"));
        fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, paths);
        // Otherwise javac would compile the sources that it finds on the class path.
        fileManager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    }

    /** They come before the class path. */
    void setInputs(List<ClassInput> inputs) {
        this.inputs = inputs;
    }

    List<ClassOutput> takeOutputs() {
        List<ClassOutput> taken = outputs;
        outputs = new ArrayList<>();
        return taken;
    }

    List<GeneratedFile> takeGenerated() {
        var taken = new ArrayList<GeneratedFile>();
        for (GeneratedFile file : generated.values()) {
            if (file.exists()) {
                taken.add(file);
            }
        }
        generated.clear();
        return taken;
    }

    /** One for all compiles, so that the processors' classes stay warm. javac would close a URLClassLoader. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        if (processorLoader == null) {
            processorLoader = new ClassLoader(super.getClassLoader(location)) {};
        }
        return processorLoader;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        if (kind == JavaFileObject.Kind.SOURCE) {
            return generated(className.replace('.', '/').concat(kind.extension), kind);
        }
        // A class that a processor writes has no source.
        var output = new ClassOutput(className, sibling == null ? "" : sibling.getName());
        outputs.add(output);
        return output;
    }

    @Override
    public FileObject getFileForOutput(Location location, String packageName, String name, FileObject sibling) {
        if (!isRelative(name)) {
            throw new IllegalArgumentException("Invalid relative name: " + name);
        }
        String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/').concat("/");
        return generated(folder.concat(name), JavaFileObject.Kind.OTHER);
    }

    private static boolean isRelative(String name) {
        return Collections.disjoint(List.of(name.split("/", -1)), List.of("", ".", ".."));
    }

    private GeneratedFile generated(String name, JavaFileObject.Kind kind) {
        return generated.computeIfAbsent(name, key -> new GeneratedFile(key, kind));
    }

    /** The standard one refuses files that are not its own. */
    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.toUri().equals(b.toUri());
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        List<Object> key = List.of(location, packageName, Set.copyOf(kinds), recurse);
        List<JavaFileObject> files = listings.get(key);
        if (files == null) {
            files = new ArrayList<>();
            for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
                files.add(file);
            }
            listings.put(key, files);
        }
        if (location != StandardLocation.CLASS_PATH || inputs.isEmpty()) {
            return files;
        }
        var all = new ArrayList<JavaFileObject>();
        for (ClassInput input : inputs) {
            if (input.packageName().equals(packageName)) {
                all.add(input);
            }
        }
        all.addAll(files);
        return all;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        if (file instanceof ClassInput input) {
            return input.binaryName();
        }
        String name = binaryNames.get(file);
        if (name == null) {
            name = super.inferBinaryName(location, file);
            binaryNames.put(file, name);
        }
        return name;
    }
}
