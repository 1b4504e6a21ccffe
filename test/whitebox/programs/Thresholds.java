import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Executable;
import jdk.test.whitebox.WhiteBox;

/** Makes methods hot by the VM's flags, and waits for the compiler, as tests written for HotSpot do. */
public class Thresholds {
    static final WhiteBox BOX = WhiteBox.getWhiteBox();
    static final boolean IS_TIERED = Boolean.parseBoolean(flag("TieredCompilation"));
    static final int CALLS = IS_TIERED ? 150_000 : Integer.parseInt(flag("CompileThreshold"));
    static final int TURNS = IS_TIERED ? CALLS : CALLS * Integer.parseInt(flag("OnStackReplacePercentage"));

    record Case(Executable method, boolean isOsr, Runnable call) {
        void run(int times) {
            for (int i = 0; i < times; i++) {
                call.run();
            }
        }

        void heat() {
            run(isOsr ? 1 : CALLS);
        }

        int level() throws InterruptedException {
            while (Boolean.parseBoolean(flag("BackgroundCompilation")) && BOX.isMethodQueuedForCompilation(method)) {
                Thread.sleep(5);
            }
            Witness.holds(!BOX.isMethodQueuedForCompilation(method));
            return BOX.getMethodCompilationLevel(method, isOsr);
        }

        void reset() {
            BOX.deoptimizeMethod(method, isOsr);
            BOX.clearMethodState(method);
        }
    }

    static String flag(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(name).getValue();
    }

    public static void main(String[] args) throws Exception {
        Subject subject = new Subject();
        Case[] cases = {
            new Case(Subject.class.getDeclaredConstructor(), false, Subject::new),
            new Case(Subject.named("virtual"), false, subject::virtual),
            new Case(Subject.named("branching"), false, () -> Subject.branching(1)),
            new Case(Subject.class.getDeclaredConstructor(int.class), true, () -> new Subject(TURNS)),
            new Case(Subject.named("sum"), true, () -> Subject.sum(TURNS)),
        };
        System.out.print(System.getProperty("java.vm.info") + ", levels");
        for (Case each : cases) {
            System.out.print(" " + check(each));
        }
    }

    static int check(Case test) throws InterruptedException {
        Executable method = test.method();
        BOX.testSetDontInlineMethod(method, true);
        test.heat();
        int level = test.level();
        int bci = BOX.getMethodEntryBci(method);
        Witness.equal(test.isOsr() && level > 0, bci >= 0);
        BOX.clearMethodState(method);
        Witness.equal(level, test.level());

        test.reset();
        Witness.equal(0, test.level());
        Witness.equal(level > 0, BOX.enqueueMethodForCompilation(method, level, bci));
        Witness.equal(level, test.level());

        test.reset();
        BOX.makeMethodNotCompilable(method, IS_TIERED ? -1 : level, test.isOsr());
        Witness.holds(!BOX.isMethodCompilable(method, -1, test.isOsr()));
        test.heat();
        Witness.equal(0, test.level());

        test.reset();
        if (IS_TIERED || test.isOsr()) {
            test.heat();
        } else {
            test.run(CALLS - 1);
            Witness.equal(0, test.level());
            test.run(1);
        }
        Witness.equal(level, test.level());
        return level;
    }
}
