import static java.nio.file.StandardCopyOption.*;
import static support.Show.*;

import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.*;
import java.util.stream.Stream;

/** java.nio.file: trees, attributes, links, and the exception for each errno. */
public class PathsAndFiles {
    public static void main(String[] args) throws Exception {
        Path root = Path.of("tree");
        Path deep = root.resolve("a/b/ü");
        Files.createDirectories(deep);
        Path text = Files.writeString(deep.resolve("text.txt"), "one\ntwo €\n");
        Files.write(text, List.of("three"), StandardOpenOption.APPEND);
        show("read", Files.readAllLines(text) + " " + Files.size(text));
        Files.setLastModifiedTime(text, FileTime.from(Instant.parse("2001-02-03T04:05:06.500Z")));
        Files.setPosixFilePermissions(text, PosixFilePermissions.fromString("rwxr-----"));
        Path copy = Files.copy(text, root.resolve("copy.txt"), COPY_ATTRIBUTES);
        PosixFileAttributes attributes = Files.readAttributes(copy, PosixFileAttributes.class);
        show("copied", List.of(attributes.lastModifiedTime(), PosixFilePermissions.toString(attributes.permissions()), Files.mismatch(text, copy), Files.isExecutable(copy)));
        show("owner", attributes.owner().equals(Files.getOwner(root)));

        Path link = Files.createSymbolicLink(root.resolve("link"), Path.of("a/b"));
        Path hard = Files.createLink(root.resolve("hard"), copy);
        Path dangling = Files.createSymbolicLink(root.resolve("dangling"), Path.of("nowhere"));
        show("links", List.of(Files.readSymbolicLink(link), Files.isDirectory(link), Files.isDirectory(link, LinkOption.NOFOLLOW_LINKS), Files.isSameFile(hard, copy),
                Files.getAttribute(hard, "unix:nlink"), Files.exists(dangling), Files.isSymbolicLink(dangling), root.toRealPath().relativize(link.resolve("..").toRealPath())));
        Files.move(copy, root.resolve("a/moved.txt"), ATOMIC_MOVE);
        try (Stream<Path> all = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            show("walk", all.sorted().toList());
        }
        try (DirectoryStream<Path> matches = Files.newDirectoryStream(root.resolve("a"), "*.{txt,md}")) {
            for (Path match : matches) show("glob", match);
        }

        result("missing", () -> Files.readString(root.resolve("absent")));
        result("exists", () -> Files.createFile(text));
        result("exists as a folder", () -> Files.createDirectory(deep));
        result("copy over", () -> Files.copy(text, hard));
        attempt("not empty", () -> Files.delete(deep));
        result("not a folder", () -> Files.list(text));
        result("a folder", () -> Files.readAllBytes(deep));
        result("below a file", () -> Files.createFile(text.resolve("child")));
        result("not a link", () -> Files.readSymbolicLink(text));
        result("into itself", () -> Files.move(root, deep.resolve("inside")));
        result("a loop", () -> Files.size(Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"))));
        result("not followed", () -> Files.newInputStream(link, LinkOption.NOFOLLOW_LINKS));
        result("not UTF-8", () -> Files.readString(Files.write(root.resolve("latin"), new byte[] {(byte) 0xE9})));

        show("store", Files.getFileStore(root).getTotalSpace() > 0);
        Path temporary = Files.createTempFile(Files.createTempDirectory(root, "work"), null, null);
        show("temporary", PosixFilePermissions.toString(Files.getPosixFilePermissions(temporary)) + " " + Files.probeContentType(text));
        try (Stream<Path> all = Files.walk(root)) {
            for (Path each : all.sorted(Comparator.reverseOrder()).toList()) Files.delete(each);
        }
        show("gone", Files.notExists(root) + " " + Files.deleteIfExists(root));
    }
}
