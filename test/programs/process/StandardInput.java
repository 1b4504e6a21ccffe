// input: "3\r\n10 20 12\nZoë 😀\nno line break"
import java.util.Scanner;

public class StandardInput {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = 0;
        for (int count = in.nextInt(); count > 0; count--) sum += in.nextInt();
        System.out.println(sum + in.nextLine());
        while (in.hasNextLine()) System.out.println("<" + in.nextLine() + ">");
        System.out.println(System.in.read() + " " + System.in.available() + " " + System.console());
        System.out.close();
        System.out.println("lost");
        System.err.println(System.out.checkError());
        in.nextInt();
    }
}
