import static support.Show.*;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.time.LocalDateTime;
import java.util.*;
import java.util.jar.*;
import java.util.zip.*;
import support.MemoryLoader;

/** Writes a JAR, then reads it as a zip file, a file system, a class path and a source of services. */
public class Archives {
    public interface Greeting { String text(); }

    public static class French implements Greeting {
        @Override public String text() { return "bonjour from " + getClass().getClassLoader().getName(); }
    }

    static void put(ZipOutputStream out, String name, byte[] bytes) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2020, 1, 2, 3, 4, 6));
        out.putNextEntry(entry);
        out.write(bytes);
    }

    public static void main(String[] args) throws Exception {
        Path jar = Path.of("my plugin.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            put(out, JarFile.MANIFEST_NAME, "Manifest-Version: 1.0\r\nImplementation-Version: 4.2\r\n".getBytes());
            put(out, "Archives$French.class", MemoryLoader.bytesOf("Archives$French"));
            put(out, "Archives$Greeting.class", MemoryLoader.bytesOf("Archives$Greeting"));
            put(out, "META-INF/services/Archives$Greeting", "# providers\nArchives$French\n".getBytes());
            put(out, "docs/résumé.txt", "line\n".repeat(3000).getBytes());
        }
        show("bytes", Arrays.hashCode(Files.readAllBytes(jar)));
        try (JarFile file = new JarFile(jar.toFile())) {
            for (JarEntry entry : Collections.list(file.entries())) show(entry.getName(), entry.getCompressedSize() + " " + file.getInputStream(entry).readAllBytes().length);
            show("manifest", file.getManifest().getMainAttributes().getValue("Implementation-Version"));
        }
        try (ZipInputStream in = new ZipInputStream(new FileInputStream(jar.toFile()))) {
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) show("streamed", in.skip(Long.MAX_VALUE) + " " + entry.getCrc());
        }
        try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(jar)) {
            Files.writeString(zip.getPath("docs/added.txt"), "added through the zip file system");
            show("zip file system", Files.readAllLines(zip.getPath("/docs/résumé.txt")).size());
        }
        try (URLClassLoader loader = new URLClassLoader("plugins", new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            Class<?> service = loader.loadClass("Archives$Greeting");
            for (Object provider : ServiceLoader.load(service, loader)) show("service", service.getMethod("text").invoke(provider));
            show("code source", service.getProtectionDomain().getCodeSource().getLocation().equals(jar.toUri().toURL()));
            try (InputStream in = loader.getResource("docs/added.txt").openStream()) {
                show("resource", new String(in.readAllBytes()));
            }
        }
        show("providers in modules", java.nio.file.spi.FileSystemProvider.installedProviders().stream().map(each -> each.getScheme()).sorted().toList());
        result("not a zip file", () -> new ZipFile(Files.writeString(Path.of("plain.zip"), "plain text").toFile()));
    }
}
