package support;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the class files that javac will not. Code with branches needs its frames spelled out, or version 49. */
public final class Assembler implements Op {
    private static final class Bytes extends ByteArrayOutputStream {
        Bytes u1(int value) {
            write(value);
            return this;
        }

        Bytes u2(int value) {
            return u1(value >> 8).u1(value);
        }

        Bytes u4(int value) {
            return u2(value >> 16).u2(value);
        }

        Bytes add(Bytes other) {
            write(other.buf, 0, other.count);
            return this;
        }

        Bytes table(List<Bytes> rows) {
            u2(rows.size());
            for (Bytes row : rows) add(row);
            return this;
        }
    }

    private record Jump(int from, int width, String label) {}

    private record Handler(String from, String to, String target, int type) {}

    public final class Code {
        private final Bytes header;
        private final int maxLocals;
        private final Bytes code = new Bytes();
        private final Map<String, Integer> labels = new HashMap<>();
        private final List<Jump> jumps = new ArrayList<>();
        private final List<Handler> handlers = new ArrayList<>();
        private final List<Bytes> frames = new ArrayList<>();
        private int lastFrame = -1;
        private int maxStack = 16;

        private Code(Bytes header, int maxLocals) {
            this.header = header;
            this.maxLocals = maxLocals;
        }

        public Code op(int... bytes) {
            for (int value : bytes) code.u1(value);
            return this;
        }

        /** An instruction with a two-byte operand. */
        public Code op2(int opcode, int operand) {
            code.u1(opcode).u2(operand);
            return this;
        }

        public Code label(String label) {
            labels.put(label, code.size());
            return this;
        }

        public Code maxStack(int slots) {
            maxStack = slots;
            return this;
        }

        /**
         * A label with a stack map frame. Its types stand between spaces: a class, `top`, `int`, `float`, `double`,
         * `long`, `null`, `this` before its constructor, or `@` and the offset of a `new`.
         */
        public Code frame(String label, String locals, String stack) {
            frames.add(new Bytes().u1(255).u2(code.size() - lastFrame - 1).table(types(locals)).table(types(stack)));
            lastFrame = code.size();
            return label(label);
        }

        private List<Bytes> types(String names) {
            List<Bytes> types = new ArrayList<>();
            for (String type : names.isEmpty() ? new String[0] : names.split(" ")) {
                int item = List.of("top", "int", "float", "double", "long", "null", "this").indexOf(type);
                if (item >= 0) types.add(new Bytes().u1(item));
                else if (type.startsWith("@")) types.add(new Bytes().u1(8).u2(Integer.parseInt(type.substring(1))));
                else types.add(new Bytes().u1(7).u2(classConstant(type)));
            }
            return types;
        }

        public Code jump(int opcode, String label) {
            int width = opcode == GOTO_W || opcode == JSR_W ? 4 : 2;
            jumps.add(new Jump(code.size(), width, label));
            return op(opcode).op(new int[width]);
        }

        public Code handler(String from, String to, String target, String type) {
            handlers.add(new Handler(from, to, target, type == null ? 0 : classConstant(type)));
            return this;
        }

        public Code string(String text) {
            return op2(LDC_W, stringConstant(text));
        }

        public Code type(int opcode, String type) {
            return op2(opcode, classConstant(type));
        }

        public Code field(int opcode, String owner, String name, String descriptor) {
            return op2(opcode, member(9, owner, name, descriptor));
        }

        public Code invoke(int opcode, String owner, String name, String descriptor) {
            return op2(opcode, member(10, owner, name, descriptor));
        }

        /** Calls an interface's method that takes only its receiver. */
        public Code invokeInterface(String owner, String name, String descriptor) {
            return op2(INVOKEINTERFACE, member(11, owner, name, descriptor)).op(1, 0);
        }

        public Code invokeDynamic(int bootstrap, String name, String descriptor) {
            int site = constant(new Bytes().u1(18).u2(bootstrap).u2(nameAndType(name, descriptor)), 1);
            return op2(INVOKEDYNAMIC, site).op(0, 0);
        }

        public Code construct(String type) {
            return type(NEW, type).op(DUP).invoke(INVOKESPECIAL, type, "<init>", "()V");
        }

        public Assembler end() {
            byte[] bytes = code.toByteArray();
            for (Jump jump : jumps) {
                int offset = labels.get(jump.label) - jump.from;
                for (int i = 0; i < jump.width; i++) bytes[jump.from + jump.width - i] = (byte) (offset >> 8 * i);
            }
            Bytes body = new Bytes().u2(maxStack).u2(maxLocals).u4(bytes.length);
            body.writeBytes(bytes);
            body.u2(handlers.size());
            for (Handler h : handlers) body.u2(labels.get(h.from)).u2(labels.get(h.to)).u2(labels.get(h.target)).u2(h.type);
            body.table(frames.isEmpty() ? List.of() : List.of(attribute("StackMapTable", new Bytes().table(frames))));
            methods.add(header.u2(1).add(attribute("Code", body)));
            return Assembler.this;
        }
    }

    private final String name;
    private final Bytes pool = new Bytes();
    private final Map<String, Integer> indexes = new HashMap<>();
    private final List<Bytes> interfaces = new ArrayList<>();
    private final List<Bytes> fields = new ArrayList<>();
    private final List<Bytes> methods = new ArrayList<>();
    private final List<Bytes> bootstraps = new ArrayList<>();
    private final List<Bytes> attributes = new ArrayList<>();
    private int poolCount = 1;
    private String superName = "java/lang/Object";
    private int version = 61;
    private int flags = PUBLIC | SUPER;

    public Assembler(String name) {
        this.name = name;
    }

    /** Calls a static method by name, and throws what it throws. */
    public static Object call(Class<?> type, String name, Object... arguments) throws Throwable {
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals(name)) continue;
            try {
                return method.invoke(null, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
        throw new NoSuchMethodException(name);
    }

    public String binaryName() {
        return name.replace('/', '.');
    }

    public Assembler version(int major) {
        version = major;
        return this;
    }

    public Assembler flags(int value) {
        flags = value;
        return this;
    }

    public Assembler asInterface() {
        return flags(PUBLIC | INTERFACE | ABSTRACT);
    }

    public Assembler extending(String type) {
        superName = type;
        return this;
    }

    public Assembler implementing(String type) {
        interfaces.add(new Bytes().u2(classConstant(type)));
        return this;
    }

    public Assembler nestHost(String host) {
        attributes.add(attribute("NestHost", new Bytes().u2(classConstant(host))));
        return this;
    }

    public Assembler field(int access, String fieldName, String descriptor) {
        fields.add(header(access, fieldName, descriptor).u2(0));
        return this;
    }

    public Assembler methodWithoutCode(int access, String methodName, String descriptor) {
        methods.add(header(access, methodName, descriptor).u2(0));
        return this;
    }

    public Code method(int access, String methodName, String descriptor, int maxLocals) {
        return new Code(header(access, methodName, descriptor), maxLocals);
    }

    public Code staticMethod(String methodName, String descriptor) {
        return method(PUBLIC | STATIC, methodName, descriptor, 8);
    }

    public Assembler constructor() {
        return method(PUBLIC, "<init>", "()V", 1)
                .op(ALOAD, 0).invoke(INVOKESPECIAL, superName, "<init>", "()V").op(RETURN).end();
    }

    public int classConstant(String type) {
        return constant(new Bytes().u1(7).u2(utf8(type)), 1);
    }

    public int stringConstant(String text) {
        return constant(new Bytes().u1(8).u2(utf8(text)), 1);
    }

    public int intConstant(int value) {
        return constant(new Bytes().u1(3).u4(value), 1);
    }

    public int longConstant(long value) {
        return constant(new Bytes().u1(5).u4((int) (value >> 32)).u4((int) value), 2);
    }

    public int methodType(String descriptor) {
        return constant(new Bytes().u1(16).u2(utf8(descriptor)), 1);
    }

    public int methodHandle(int kind, String owner, String memberName, String descriptor) {
        return constant(new Bytes().u1(15).u1(kind).u2(member(kind <= 4 ? 9 : 10, owner, memberName, descriptor)), 1);
    }

    public int dynamicConstant(int bootstrap, String constantName, String descriptor) {
        return constant(new Bytes().u1(17).u2(bootstrap).u2(nameAndType(constantName, descriptor)), 1);
    }

    public int bootstrap(String owner, String methodName, String descriptor, int... arguments) {
        Bytes row = new Bytes().u2(methodHandle(REF_INVOKE_STATIC, owner, methodName, descriptor)).u2(arguments.length);
        for (int argument : arguments) row.u2(argument);
        bootstraps.add(row);
        return bootstraps.size() - 1;
    }

    public byte[] toBytes() {
        List<Bytes> all = new ArrayList<>(attributes);
        if (!bootstraps.isEmpty()) all.add(attribute("BootstrapMethods", new Bytes().table(bootstraps)));
        Bytes body = new Bytes().u2(flags).u2(classConstant(name)).u2(classConstant(superName));
        body.table(interfaces).table(fields).table(methods).table(all);
        return new Bytes().u4(0xCAFEBABE).u2(0).u2(version).u2(poolCount).add(pool).add(body).toByteArray();
    }

    private Bytes header(int access, String memberName, String descriptor) {
        return new Bytes().u2(access).u2(utf8(memberName)).u2(utf8(descriptor));
    }

    private Bytes attribute(String attributeName, Bytes body) {
        return new Bytes().u2(utf8(attributeName)).u4(body.size()).add(body);
    }

    private int member(int tag, String owner, String memberName, String descriptor) {
        return constant(new Bytes().u1(tag).u2(classConstant(owner)).u2(nameAndType(memberName, descriptor)), 1);
    }

    private int nameAndType(String memberName, String descriptor) {
        return constant(new Bytes().u1(12).u2(utf8(memberName)).u2(utf8(descriptor)), 1);
    }

    private int utf8(String ascii) {
        Bytes entry = new Bytes().u1(1).u2(ascii.length());
        entry.writeBytes(ascii.getBytes(StandardCharsets.US_ASCII));
        return constant(entry, 1);
    }

    private int constant(Bytes entry, int slots) {
        Integer known = indexes.putIfAbsent(entry.toString(StandardCharsets.ISO_8859_1), poolCount);
        if (known != null) return known;
        pool.add(entry);
        poolCount += slots;
        return poolCount - slots;
    }
}
