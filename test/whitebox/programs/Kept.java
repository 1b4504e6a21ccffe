import sun.hotspot.WhiteBox;

/** Holds Test memory while it prints a line, which is where it is saved and restored. */
public class Kept {
    public static void main(String[] args) {
        WhiteBox box = WhiteBox.getWhiteBox();
        long block = box.NMTMalloc(8192);
        long range = box.NMTReserveMemory(65536);
        box.NMTCommitMemory(range, 4096);
        System.out.println("held");
        for (int i = 0; i < 100_000; i++) {
            Subject.callee(i);
        }
        box.NMTFree(block);
        box.NMTReleaseMemory(range, 65536);
    }
}
