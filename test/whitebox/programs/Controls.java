import java.lang.reflect.Executable;
import sun.hotspot.WhiteBox;

/** The compiler's natives, against its events. Needs the virtual clock, and only Subject to be compiled. */
public class Controls {
    static final WhiteBox BOX = WhiteBox.getWhiteBox();
    /** Where the loops of {@code sum} and {@code active} start. */
    static final int LOOP = 4;

    final Executable branching = Subject.named("branching");
    final Executable callee = Subject.named("callee");
    final Executable caller = Subject.named("caller");
    final Executable sum = Subject.named("sum");

    Controls() {
        BOX.deoptimizeAll();
        Subject.all().forEach(BOX::clearMethodState);
        Witness.events();
    }

    static void callBranching(int times) {
        for (int i = 0; i < times; i++) {
            Subject.branching(i);
        }
    }

    public void compilesAtEachLevel() {
        Witness.equal(0, BOX.getMethodCompilationLevel(branching));
        for (int level : new int[] {4, 1, 2, 3}) {
            Witness.holds(BOX.enqueueMethodForCompilation(branching, level));
            Witness.equal("+branching " + level + (level == 4 ? "" : " -branching"), Witness.events());
            Witness.equal(level, BOX.getMethodCompilationLevel(branching));
            Witness.holds(BOX.isMethodCompiled(branching) && !BOX.isMethodCompiled(branching, true));
            Witness.equal(7, Subject.branching(-7));
        }
        Witness.holds(BOX.enqueueMethodForCompilation(branching, 3));
        Witness.equal("", Witness.events());
    }

    public void refusesWhatCannotBeCompiled() throws Exception {
        for (int level : new int[] {0, -1, 42}) {
            Witness.holds(!BOX.enqueueMethodForCompilation(sum, level));
        }
        Witness.holds(!BOX.isMethodCompilable(sum, 0));
        Witness.holds(!BOX.enqueueMethodForCompilation(sum, 4, LOOP + 1));
        Witness.holds(!BOX.enqueueMethodForCompilation(Runnable.class.getMethod("run"), 4));
        Executable excluded = Controls.class.getDeclaredMethod("callBranching", int.class);
        Witness.holds(!BOX.isMethodCompilable(excluded) && !BOX.enqueueMethodForCompilation(excluded, 4));
        Witness.equal("", Witness.events());
        Witness.fails(NullPointerException.class, () -> BOX.isMethodCompiled(null));
    }

    public void compilesALoop() {
        Witness.equal(-1, BOX.getMethodEntryBci(sum));
        Witness.holds(BOX.enqueueMethodForCompilation(sum, 4, LOOP));
        Witness.equal("+sum 4@" + LOOP, Witness.events());
        Witness.equal(LOOP, BOX.getMethodEntryBci(sum));
        Witness.equal(4, BOX.getMethodCompilationLevel(sum, true));
        Witness.holds(!BOX.isMethodCompiled(sum));
        Witness.equal(499_500, Subject.sum(1000));
        Witness.equal(0, BOX.deoptimizeMethod(sum, false));
        Witness.equal(1, BOX.deoptimizeMethod(sum, true));
        Witness.equal("-sum", Witness.events());
    }

    public void deoptimizingACalleeDropsItsCaller() {
        BOX.enqueueMethodForCompilation(callee, 4);
        BOX.enqueueMethodForCompilation(sum, 4);
        BOX.enqueueMethodForCompilation(caller, 4);
        Witness.equal("callee", Witness.inlined());
        Witness.events();
        Witness.equal(2, BOX.deoptimizeMethod(callee));
        Witness.equal("-callee -caller", Witness.events());
        Witness.holds(!BOX.isMethodCompiled(caller) && BOX.isMethodCompiled(sum));
    }

    public void deoptimizesActiveFrames() {
        Executable active = Subject.named("active");
        Subject.active(1);
        BOX.enqueueMethodForCompilation(active, 4);
        BOX.enqueueMethodForCompilation(sum, 1);
        Witness.events();
        int[] turns = {0};
        Subject.onTurn = () -> {
            if (++turns[0] == 50) {
                BOX.deoptimizeAll();
            }
        };
        Witness.equal(4950, Subject.active(100));
        Witness.equal(100, turns[0]);
        Witness.equal("-active -sum", Witness.events());
    }

    public void keepsACalleeFromBeingInlined() {
        Witness.equal(false, BOX.testSetDontInlineMethod(callee, true));
        BOX.enqueueMethodForCompilation(caller, 4);
        Witness.equal("", Witness.inlined());
        Witness.equal(0, BOX.deoptimizeMethod(callee));
        Witness.equal(true, BOX.testSetDontInlineMethod(callee, false));
    }

    public void forcesInliningIntoAMethodThatNeverRan() {
        Executable large = Subject.named("large");
        Executable neverCalled = Subject.named("neverCalled");
        BOX.enqueueMethodForCompilation(neverCalled, 1);
        Witness.equal("", Witness.inlined());
        BOX.deoptimizeMethod(neverCalled);
        Witness.equal(false, BOX.testSetForceInlineMethod(large, true));
        BOX.enqueueMethodForCompilation(neverCalled, 1);
        Witness.equal("large", Witness.inlined());
        for (int i = 0; i < 200; i++) {
            Witness.equal(Subject.large(i) + Subject.field, Subject.neverCalled(i));
        }
        Witness.holds(BOX.isMethodCompiled(neverCalled));
        Witness.equal(true, BOX.testSetForceInlineMethod(large, false));
    }

    public void levelsOneToThreeShareAFlag() {
        BOX.makeMethodNotCompilable(branching, 2);
        for (int level = 1; level <= 4; level++) {
            Witness.equal(level == 4, BOX.isMethodCompilable(branching, level));
            Witness.equal(level == 4, BOX.enqueueMethodForCompilation(branching, level));
        }
        Witness.holds(BOX.isMethodCompilable(branching));
        Witness.equal("+branching 4", Witness.events());
    }

    public void aHotMethodMakesDoWithTheOtherTier() {
        BOX.makeMethodNotCompilable(branching, 4);
        callBranching(30_000);
        Witness.equal("+branching 3 +branching 1 -branching", Witness.events());
    }

    public void loopsHaveTheirOwnFlags() {
        BOX.makeMethodNotCompilable(sum, -1, true);
        Witness.holds(BOX.isMethodCompilable(sum) && !BOX.isMethodCompilable(sum, -1, true));
        Subject.sum(20_000);
        Witness.equal("", Witness.events());
        BOX.clearMethodState(sum);
        Subject.sum(20_000);
        Witness.equal("+sum 3@" + LOOP, Witness.events());
    }

    public void clearingResetsTheCounter() {
        for (int round = 0; round < 5; round++) {
            callBranching(2500);
            BOX.clearMethodState(branching);
        }
        Witness.equal("", Witness.events() + Witness.queue());
    }

    public void aQueuedMethodIsCompiledWhileTheProgramWaits() throws Exception {
        callBranching(3500);
        Witness.equal("branching", Witness.queue());
        Witness.holds(BOX.isMethodQueuedForCompilation(branching) && !BOX.isMethodQueuedForCompilation(sum));
        Witness.equal(1, BOX.getCompileQueuesSize());
        Witness.equal(1, BOX.getCompileQueueSize(3));
        Witness.equal(0, BOX.getCompileQueueSize(4));
        Thread.sleep(20);
        Witness.holds(!BOX.isMethodQueuedForCompilation(branching));
        Witness.equal("+branching 3", Witness.events() + Witness.queue());
    }
}
