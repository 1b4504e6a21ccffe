import sun.hotspot.WhiteBox;

/** With tracking off. */
public class Fault {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        WhiteBox box = WhiteBox.getWhiteBox();
        System.out.println(box.NMTMalloc(8) + " " + box.NMTReserveMemory(8));
        System.out.println(box.NMTWaitForDataMerge() + " " + box.NMTIsDetailSupported());
        try {
            box.readReservedMemory();
        } finally {
            System.out.println("survived");
        }
    }
}
