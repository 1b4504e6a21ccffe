import java.io.IOException;
import java.nio.file.*;
import java.util.Arrays;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Compiles one file in a VM that has compiled it before. */
public class WarmJavac implements Callable<Integer> {
    private final Path given = Path.of(System.getProperty("source"));
    private final Path output = Files.createDirectories(Path.of(System.getProperty("output")));
    private final String name = given.getFileName().toString().split("\\.")[0];
    private final Path source = Files.copy(given, output.resolve(name + ".java"), StandardCopyOption.REPLACE_EXISTING);

    public WarmJavac() throws IOException {}

    @Override
    public Integer call() throws Exception {
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", output.toString(), source.toString());
        if (status != 0) throw new AssertionError("javac ended with status " + status);
        return Arrays.hashCode(Files.readAllBytes(output.resolve(name + ".class")));
    }
}
