import static support.Op.*;
import static support.Show.*;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.module.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;
import support.Assembler;

/** The boot layer, strong encapsulation, and a layer made at run time. */
public class Modules {
    static ModuleReference reference(ModuleDescriptor descriptor, Assembler... types) {
        Map<String, byte[]> files = new HashMap<>();
        for (Assembler type : types) files.put(type.binaryName().replace('.', '/') + ".class", type.toBytes());
        return new ModuleReference(descriptor, null) {
            @Override
            public ModuleReader open() {
                return new ModuleReader() {
                    @Override public Optional<URI> find(String name) { return Optional.empty(); }
                    @Override public Optional<InputStream> open(String name) { return Optional.ofNullable(files.get(name)).map(ByteArrayInputStream::new); }
                    @Override public Stream<String> list() { return files.keySet().stream(); }
                    @Override public void close() {}
                };
            }
        };
    }

    static Assembler.Code maker(Assembler type, String name, String target) {
        return type.staticMethod(name, "()V").construct(target).op(RETURN);
    }

    public static void main(String[] args) throws Throwable {
        Module base = String.class.getModule();
        show("java.base", List.of(base, base.isExported("java.util"), base.isExported("jdk.internal.misc"), base.isOpen("java.lang"),
                base == int[].class.getModule(), base.getLayer() == ModuleLayer.boot(), Modules.class.getModule().isNamed()));
        show("loaders", ModuleLayer.boot().findLoader("jdk.zipfs").getName() + " " + ModuleLayer.boot().findLoader("jdk.compiler").getName());
        show("package", String.class.getPackage() + " " + Object.class.getResource("Object.class"));
        attempt("encapsulated", () -> String.class.getDeclaredField("value").setAccessible(true));
        try (InputStream in = Object.class.getResourceAsStream("Object.class")) {
            Path path = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base/java/lang/Object.class");
            show("run-time image", Arrays.equals(in.readAllBytes(), Files.readAllBytes(path)));
        }

        Assembler main = new Assembler("app/Main");
        maker(main, "exported", "store/api/Shelf").end();
        maker(main, "concealed", "store/impl/Crate").end();
        maker(main, "unread", "extra/Gift").end();
        main.staticMethod("fail", "()V").construct("java/lang/IllegalStateException").op(ATHROW).end();
        Map<String, ModuleReference> modules = Map.of(
                "store", reference(ModuleDescriptor.newModule("store").exports("store.api").packages(Set.of("store.impl")).build(),
                        new Assembler("store/api/Shelf").constructor(), new Assembler("store/impl/Crate").constructor()),
                "extra", reference(ModuleDescriptor.newModule("extra").exports("extra").build(), new Assembler("extra/Gift").constructor()),
                "app", reference(ModuleDescriptor.newModule("app").version("1.2").requires("store").exports("app").build(), main));
        ModuleFinder finder = new ModuleFinder() {
            @Override public Optional<ModuleReference> find(String name) { return Optional.ofNullable(modules.get(name)); }
            @Override public Set<ModuleReference> findAll() { return Set.copyOf(modules.values()); }
        };
        Configuration configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), modules.keySet());
        for (boolean widened : new boolean[] {false, true}) {
            ModuleLayer.Controller controller = ModuleLayer.defineModulesWithOneLoader(configuration, List.of(ModuleLayer.boot()), null);
            ModuleLayer layer = controller.layer();
            Class<?> app = layer.findLoader("app").loadClass("app.Main");
            if (widened) {
                controller.addExports(layer.findModule("store").orElseThrow(), "store.impl", app.getModule());
                controller.addReads(app.getModule(), layer.findModule("extra").orElseThrow());
            }
            for (String name : List.of("exported", "concealed", "unread")) attempt(name, () -> Assembler.call(app, name));
            try {
                Assembler.call(app, "fail");
            } catch (IllegalStateException e) {
                show("frame", e.getStackTrace()[0]);
            }
        }
    }
}
