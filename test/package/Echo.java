import java.io.*;

public class Echo {
    public static void main(String[] args) throws IOException {
        var log = new PrintStream(new FileOutputStream("echo.log"), true);
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            log.println(line);
            System.out.println(String.join(" ", System.getenv("GREETING"), line));
        }
        System.exit(3);
    }
}
