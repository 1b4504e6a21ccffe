import static support.Show.*;

import java.awt.image.BufferedImage;
import java.net.*;
import java.net.http.*;
import java.nio.channels.*;
import java.nio.file.FileSystems;

/** What the VM cannot do. The argument is the port of the test's own server. */
public class Refusals {
    static native void own();

    /** Prints the class of what was thrown, and the message of its root cause. */
    static void refused(String label, Action action) {
        try {
            action.run();
            show(label, "completed");
        } catch (Throwable thrown) {
            Throwable root = thrown;
            while (root.getCause() != null) root = root.getCause();
            show(label, thrown.getClass().getSimpleName() + ": " + String.valueOf(root.getMessage()).strip().lines().findFirst().get());
        }
    }

    public static void main(String[] args) {
        int port = Integer.parseInt(args[0]);
        URI address = URI.create("http://127.0.0.1:" + port);
        refused("socket", () -> new Socket(InetAddress.getLoopbackAddress(), port));
        refused("server", () -> new ServerSocket(0));
        refused("datagrams", DatagramSocket::new);
        refused("channel", SocketChannel::open);
        refused("unix channel", () -> SocketChannel.open(StandardProtocolFamily.UNIX));
        refused("asynchronous channel", AsynchronousSocketChannel::open);
        refused("url", () -> address.toURL().openStream());
        refused("http client", () -> HttpClient.newHttpClient().send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.discarding()));
        refused("process", () -> new ProcessBuilder("true").start());
        refused("watch", () -> FileSystems.getDefault().newWatchService());
        refused("frame", java.awt.Frame::new);
        refused("swing", javax.swing.JFrame::new);
        refused("dialog", () -> javax.swing.JOptionPane.showInputDialog("Name?"));
        refused("drawing", () -> new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics().drawLine(0, 0, 1, 1));
        refused("library", () -> System.loadLibrary("shop"));
        refused("native", Refusals::own);
    }
}
