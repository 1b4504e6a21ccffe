import static support.Show.*;

import com.sun.tools.attach.VirtualMachine;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Uses what its JARs, its argument file and its agent give it. */
public class Launched {
    static class Subject {
        static String text() {
            return "first second";
        }
    }

    static String resource(String name) throws Exception {
        return new String(ClassLoader.getSystemResourceAsStream(name).readAllBytes());
    }

    public static void main(String[] args) throws Exception {
        show("arguments", args);
        show("properties", List.of(System.getProperty("quoted"), System.getProperty("continued")));
        result("multi-release", () -> resource("version.txt"));
        Runnable service = ServiceLoader.load(Runnable.class).findFirst().get();
        service.run();
        show("signer", ((java.security.cert.X509Certificate) service.getClass().getSigners()[0]).getSubjectX500Principal());
        result("tampered", () -> resource("changed.txt"));

        show("premain", Subject.text());
        VirtualMachine self = VirtualMachine.attach("" + ProcessHandle.current().pid());
        self.loadAgent("agent.jar", "late");
        self.detach();
        Instrumentation instrumentation = Rewriter.instrumentation;
        List<Rewriter> rewriters = List.of(
                new Rewriter("Launched$Subject", "second", "SECOND"), new Rewriter("java/util/Optional", ".empty", ".EMPTY"));
        rewriters.forEach(each -> instrumentation.addTransformer(each, true));
        instrumentation.retransformClasses(Subject.class, Optional.class);
        show("retransformed", Subject.text() + " " + Optional.empty());
        rewriters.forEach(instrumentation::removeTransformer);
        instrumentation.retransformClasses(Subject.class, Optional.class);
        show("restored", Subject.text() + " " + Optional.empty());
        byte[] bytes = ClassLoader.getSystemResourceAsStream("Launched$Subject.class").readAllBytes();
        instrumentation.redefineClasses(new ClassDefinition(Subject.class, new Rewriter("", "second", "latest").rewrite(bytes)));
        show("redefined", Subject.text());
        failureKind("renamed method", () ->
                instrumentation.redefineClasses(new ClassDefinition(Subject.class, new Rewriter("", "text", "next").rewrite(bytes))));
        failureKind("array", () -> instrumentation.retransformClasses(int[].class));
        show("size", instrumentation.getObjectSize(new int[5]));
    }
}
