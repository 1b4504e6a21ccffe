package sun.hotspot;

import java.net.URL;
import java.net.URLClassLoader;
import sun.hotspot.parser.DiagnosticCommand;

/** A user's own copy, with few natives. With an argument, it tries itself in a loader that does not delegate. */
public class WhiteBox {
    private static native void registerNatives();

    native boolean NMTWaitForDataMerge();

    static native boolean NMTIsDetailSupported();

    native Object[] parseCommandLine(String line, DiagnosticCommand[] arguments);

    void deoptimizeAll() {}

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            URLClassLoader loader = new URLClassLoader(new URL[] {new URL("file:" + args[0] + "/")}) {
                @Override
                public Class<?> loadClass(String name) throws ClassNotFoundException {
                    return name.startsWith("sun.hotspot.WhiteBox") ? findClass(name) : super.loadClass(name);
                }
            };
            loader.loadClass("sun.hotspot.WhiteBox").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            return;
        }
        attempt(() -> new WhiteBox().NMTWaitForDataMerge());
        attempt(WhiteBox::registerNatives);
        attempt(() -> System.out.println(new WhiteBox().NMTWaitForDataMerge() + " " + NMTIsDetailSupported()));
    }

    private static void attempt(Runnable action) {
        try {
            action.run();
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e);
        }
    }
}
