import static support.Show.*;

import java.io.*;
import java.util.*;

/** java.io: streams, readers, RandomAccessFile and File. */
public class ClassicFiles {
    public static void main(String[] args) throws Exception {
        File folder = new File("notes/été");
        show("mkdirs", folder.mkdirs() + " " + folder.mkdir() + " " + folder.isDirectory());
        File file = new File(folder, "list €.txt");
        try (PrintWriter out = new PrintWriter(file, "UTF-8")) {
            out.print("first\r\nsecond ✓\n");
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write('t');
            out.write("xhirdx".getBytes(), 1, 4);
            out.getFD().sync();
            show("appended at", out.getChannel().position());
        }
        try (BufferedReader in = new BufferedReader(new FileReader(file))) {
            show("lines", in.lines().toList());
        }
        FileInputStream in = new FileInputStream(file);
        show("stream", new Object[] {in.available(), in.read(), in.skip(10), in.skip(-2), in.readAllBytes(), in.read(), in.skip(5), in.available(), in.read(new byte[0])});
        result("bad range", () -> in.read(new byte[2], 1, 2));
        in.close();
        in.close();
        result("closed", in::read);

        try (RandomAccessFile data = new RandomAccessFile("data.bin", "rw")) {
            data.writeUTF("header");
            data.seek(20);
            data.writeDouble(2.5);
            data.seek(0);
            show("random access", new Object[] {data.readUTF(), data.readLong(), data.skipBytes(4), data.readDouble(), data.length()});
            data.setLength(10);
            show("cut", data.getFilePointer() + " " + data.read());
            result("at the end", data::readInt);
        }
        try (RandomAccessFile data = new RandomAccessFile("data.bin", "r")) {
            attempt("write to read-only", () -> data.write(1));
            attempt("cut read-only", () -> data.setLength(0));
        }
        result("missing", () -> new FileInputStream("absent.txt"));
        result("a folder", () -> new FileInputStream("notes"));
        result("onto a folder", () -> new FileOutputStream("notes"));
        result("below a file", () -> new FileOutputStream("data.bin/child"));
        result("no name", () -> new FileInputStream(""));
        result("no parent", () -> new File("absent/new").createNewFile());

        File moved = new File("notes/moved.txt");
        show("file", List.of(file.renameTo(moved), file.exists(), moved.length(), moved.isFile(), moved.createNewFile(), new File("notes/.new").createNewFile()));
        show("times", moved.setLastModified(1_000_000_123_000L) + " " + moved.lastModified() + " " + file.lastModified());
        show("permissions", List.of(moved.canExecute(), moved.setExecutable(true), moved.canExecute(), moved.canRead(), file.canRead(), file.setReadOnly()));
        show("listing", new TreeSet<>(List.of(new File("notes").list())) + " " + Arrays.toString(moved.list()));
        String here = new File("").getCanonicalPath();
        for (String path : List.of("notes/./été/../moved.txt", "absent/../notes/x/y/..", "notes/moved.txt/z")) show("canonical", new File(path).getCanonicalPath().substring(here.length()));
        show("delete", List.of(new File("notes").delete(), folder.delete(), moved.delete(), moved.delete()));
        show("space", new File(".").getTotalSpace() > 0 && new File("absent").getFreeSpace() == 0);
        File temporary = File.createTempFile("vitrine", ".tmp");
        show("temporary", temporary.length() + " " + temporary.delete());
    }
}
