public class Swapping {
    public static void main(String[] args) {
        System.out.println(nsk.share.RASagent.setHotSwapMode(false, 2, "Subject"));
        Subject.caller(1);
    }
}
