package sun.hotspot;

import java.lang.reflect.Executable;
import sun.hotspot.parser.DiagnosticCommand;

/**
 * Looks into the VM, and pushes it. Needs {@code -XX:+UnlockDiagnosticVMOptions -XX:+WhiteBoxAPI}.
 *
 * <p>{@code osr} selects the code that is entered at a loop. The overloads without it mean the normal entry, and those
 * without a level mean any.
 */
public class WhiteBox {
    private static final int ANY_LEVEL = -1;
    private static final int NORMAL_ENTRY = -1;
    private static final WhiteBox INSTANCE = new WhiteBox();

    static {
        registerNatives();
    }

    private WhiteBox() {}

    private static native void registerNatives();

    public static WhiteBox getWhiteBox() {
        return INSTANCE;
    }

    // The heap

    public native long getObjectAddress(Object object);

    public native int getHeapOopSize();

    public native long getCompressedOopsMaxHeapSize();

    public native void printHeapSizes();

    /** Takes a binary name, with dots. */
    public boolean isClassAlive(String name) {
        return isClassAlive0(name.replace('.', '/'));
    }

    public native boolean isClassAlive0(String internalName);

    public native boolean isInStringTable(String text);

    /** Also clears soft references. */
    public native void fullGC();

    public native boolean g1InConcurrentMark();

    public native boolean g1IsHumongous(Object object);

    public native long g1NumFreeRegions();

    public native int g1RegionSize();

    // Native memory, in the category Test

    public native long NMTMalloc(long bytes);

    public native void NMTFree(long address);

    public native long NMTReserveMemory(long bytes);

    public native void NMTCommitMemory(long address, long bytes);

    public native void NMTUncommitMemory(long address, long bytes);

    public native void NMTReleaseMemory(long address, long bytes);

    public native boolean NMTWaitForDataMerge();

    public native boolean NMTIsDetailSupported();

    /** Ends the VM with a fatal error. */
    public native void readReservedMemory();

    // The compiler

    public native void deoptimizeAll();

    /** Drops its code and all code that inlined it, and returns how many that were. */
    public native int deoptimizeMethod(Executable method, boolean osr);

    public int deoptimizeMethod(Executable method) {
        return deoptimizeMethod(method, false);
    }

    public native boolean isMethodCompiled(Executable method, boolean osr);

    public boolean isMethodCompiled(Executable method) {
        return isMethodCompiled(method, false);
    }

    /** Level 0 is the interpreter. */
    public native int getMethodCompilationLevel(Executable method, boolean osr);

    public int getMethodCompilationLevel(Executable method) {
        return getMethodCompilationLevel(method, false);
    }

    /** Where the code of one of its loops is entered, or -1. */
    public native int getMethodEntryBci(Executable method);

    public native boolean isMethodCompilable(Executable method, int level, boolean osr);

    public boolean isMethodCompilable(Executable method, int level) {
        return isMethodCompilable(method, level, false);
    }

    public boolean isMethodCompilable(Executable method) {
        return isMethodCompilable(method, ANY_LEVEL);
    }

    /** Levels 1 to 3 share one flag. */
    public native void makeMethodNotCompilable(Executable method, int level, boolean osr);

    public void makeMethodNotCompilable(Executable method, int level) {
        makeMethodNotCompilable(method, level, false);
    }

    public void makeMethodNotCompilable(Executable method) {
        makeMethodNotCompilable(method, ANY_LEVEL);
    }

    /** {@code bci} is the start of a loop, or -1. */
    public native boolean enqueueMethodForCompilation(Executable method, int level, int bci);

    public boolean enqueueMethodForCompilation(Executable method, int level) {
        return enqueueMethodForCompilation(method, level, NORMAL_ENTRY);
    }

    public native boolean isMethodQueuedForCompilation(Executable method);

    public native int getCompileQueueSize(int level);

    public int getCompileQueuesSize() {
        return getCompileQueueSize(ANY_LEVEL);
    }

    /** Returns the old value. */
    public native boolean testSetDontInlineMethod(Executable method, boolean value);

    /** Returns the old value. */
    public native boolean testSetForceInlineMethod(Executable method, boolean value);

    /** Resets its counters, its profile and its not-compilable flags. */
    public native void clearMethodState(Executable method);

    // Diagnostic commands

    /** Returns each argument's name and then its value, as strings. */
    public native Object[] parseCommandLine(String line, DiagnosticCommand[] arguments);
}
