import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;

/** Looks for the host's file that is named, and writes beside its workspace. */
public class Confined {
    interface Attempt {
        void run() throws IOException;
    }

    static void attempt(Attempt attempt) {
        try {
            attempt.run();
            System.out.println("done");
        } catch (IOException e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) {
        Path host = Path.of(args[0]);
        attempt(() -> Files.readString(host));
        attempt(() -> Files.readString(Path.of("../../.." + host)));
        attempt(() -> Files.readString(Files.createSymbolicLink(Path.of("link"), host)));
        attempt(() -> Files.writeString(Path.of(System.getProperty("java.home"), "release"), ""));
        attempt(() -> Files.writeString(Path.of("../beside.txt"), ""));
        attempt(() -> Files.writeString(Path.of("inside.txt"), ""));
        System.out.println(new TreeSet<>(System.getenv().keySet()));
    }
}
