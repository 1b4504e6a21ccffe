import java.util.concurrent.Callable;

/** Runs a workload as a short program would: once, in a new VM. */
public class Once {
    public static void main(String[] args) throws Exception {
        System.out.println(((Callable<?>) Class.forName(args[0]).getConstructor().newInstance()).call());
    }
}
