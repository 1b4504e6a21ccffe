package nsk.share;

/** Steers the stress agent ({@code -agentlib:stress}) from the program. */
public class RASagent {
    /** Sets the HotSwap mode, for the classes whose names hold {@code shortName}. Returns 0, or 1 on failure. */
    public static native int setHotSwapMode(boolean verbose, int mode, String shortName);
}
