import java.nio.file.*;
import java.util.*;
import javax.tools.ToolProvider;
import vitrine.Probes;

/** Links every class that a file lists, which verifies it. Then it runs javac with the other arguments. */
public class Verify {
    public static void main(String[] args) throws Exception {
        List<String> names = Files.readAllLines(Path.of(args[0]));
        for (String name : names) Class.forName(name, false, Verify.class.getClassLoader()).getDeclaredConstructors();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, Arrays.copyOfRange(args, 1, args.length));
        System.out.println(names.size() + " verified, status " + status + ", " + Probes.open.size() + " open");
        System.out.println(Probes.entries > 100_000 ? "probes ran" : "few probes ran");
    }
}
