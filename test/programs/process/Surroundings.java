// options: -Dgreeting=hello=world -Dempty
// arguments: first -second été
import static support.Show.*;

import java.net.InetAddress;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.*;

/** Arguments, properties, the environment and the process. */
public class Surroundings {
    public static void main(String[] args) throws Exception {
        show("arguments", args);
        for (String name : "greeting empty java.specification.version java.class.version java.class.path file.separator file.encoding user.name sun.java.command".split(" ")) {
            show(name, System.getProperty(name));
        }
        show("defaults", List.of(Charset.defaultCharset(), Locale.getDefault(), Runtime.version().feature(), System.lineSeparator().length()));
        show("working folder", Path.of("").toAbsolutePath().equals(Path.of(System.getProperty("user.dir"))));
        show("environment", System.getenv("TZ") + " " + System.getenv("NO_SUCH_VARIABLE"));
        ProcessHandle self = ProcessHandle.current();
        show("process", List.of(self.pid() > 0, self.isAlive(), self.children().count(), Runtime.getRuntime().availableProcessors() > 0));
        failureKind("another process", () -> new ProcessBuilder("./no-such-program").start());
        failureKind("a native library", () -> System.loadLibrary("no-such-library"));
        show("loopback", InetAddress.getLoopbackAddress() + " " + InetAddress.getByAddress(new byte[] {127, 0, 0, 1}).isLoopbackAddress());
    }
}
