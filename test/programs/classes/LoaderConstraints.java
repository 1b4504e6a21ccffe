import static support.Op.*;
import static support.Show.*;

import support.Assembler;
import support.MemoryLoader;

/** Two loaders may not disagree about a class that crosses between them (JVMS 5.3.4). */
public class LoaderConstraints {
    static Assembler token() {
        return new Assembler("Token").constructor();
    }

    static MemoryLoader server() {
        return new MemoryLoader("server").add(token()).add(new Assembler("Server").constructor()
                .field(PUBLIC | STATIC, "last", "LToken;")
                .method(PUBLIC, "accept", "(LToken;)V", 2).op(RETURN).end()
                .staticMethod("nothing", "()LToken;").op(ACONST_NULL, ARETURN).end());
    }

    static Assembler client() {
        return new Assembler("Client")
                .staticMethod("call", "()V").invoke(INVOKESTATIC, "Server", "nothing", "()LToken;").op(RETURN).end()
                .staticMethod("read", "()V").field(GETSTATIC, "Server", "last", "LToken;").op(RETURN).end();
    }

    static MemoryLoader disagreeing() throws Exception {
        MemoryLoader server = server();
        MemoryLoader client = new MemoryLoader("client", server).add(token()).add(client());
        server.loadClass("Token");
        client.loadClass("Token");
        return client;
    }

    static void violate(String label, Action action) throws Throwable {
        try {
            action.run();
            show(label, "allowed");
        } catch (LinkageError e) {
            show(label, e.getClass().getName() + " " + e.getMessage().startsWith("loader constraint violation"));
        }
    }

    public static void main(String[] args) throws Throwable {
        violate("agreeing", () -> Assembler.call(new MemoryLoader("client", server()).define(client()), "call"));
        violate("method", () -> Assembler.call(disagreeing().loadClass("Client"), "call"));
        violate("field", () -> Assembler.call(disagreeing().loadClass("Client"), "read"));
        Assembler overrider = new Assembler("Sub").extending("Server").method(PUBLIC, "accept", "(LToken;)V", 2).op(RETURN).end();
        violate("override", () -> Class.forName("Sub", true, disagreeing().add(overrider)));

        MemoryLoader server = server();
        MemoryLoader client = new MemoryLoader("client", server).add(token()).add(client());
        violate("before either has loaded it", () -> Assembler.call(client.loadClass("Client"), "call"));
        violate("the first to load it", () -> server.loadClass("Token"));
        violate("the second to load it", () -> client.loadClass("Token"));
    }
}
