package support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** Defines the classes that it was given, ahead of its parent's classes of the same name. */
public class MemoryLoader extends ClassLoader {
    private final Map<String, byte[]> classes = new HashMap<>();

    public MemoryLoader(String name) {
        this(name, MemoryLoader.class.getClassLoader());
    }

    public MemoryLoader(String name, ClassLoader parent) {
        super(name, parent);
    }

    public static byte[] bytesOf(String binaryName) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(binaryName.replace('.', '/') + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public MemoryLoader add(String binaryName, byte[] bytes) {
        classes.put(binaryName, bytes);
        return this;
    }

    public MemoryLoader add(Assembler type) {
        return add(type.binaryName(), type.toBytes());
    }

    public MemoryLoader copy(String binaryName) {
        return add(binaryName, bytesOf(binaryName));
    }

    public Class<?> define(String binaryName, byte[] bytes) {
        return defineClass(binaryName, bytes, 0, bytes.length);
    }

    public Class<?> define(Assembler type) {
        return define(type.binaryName(), type.toBytes());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            return classes.containsKey(name) ? define(name, classes.get(name)) : super.loadClass(name, resolve);
        }
    }
}
