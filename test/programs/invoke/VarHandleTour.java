import static support.Show.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class VarHandleTour {
    static long total;
    final int fixed = Integer.parseInt("3");
    byte small = 1;
    boolean flag;
    short medium = -2;
    double ratio = 0.5;
    volatile String name = "a";

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> self = VarHandleTour.class;
        VarHandleTour tour = new VarHandleTour();
        VarHandle name = lookup.findVarHandle(self, "name", String.class);
        show("compare and set", name.compareAndSet(tour, "a", "b") + " " + name.compareAndSet(tour, "a", "c"));
        show("exchange", (String) name.compareAndExchange(tour, "b", "d") + name.getAndSet(tour, "e") + name.getAcquire(tour));
        show("byte", (byte) lookup.findVarHandle(self, "small", byte.class).getAndAdd(tour, (byte) 127));
        show("boolean", (boolean) lookup.findVarHandle(self, "flag", boolean.class).getAndBitwiseXor(tour, true));
        show("short", (short) lookup.findVarHandle(self, "medium", short.class).getAndBitwiseAnd(tour, (short) 0x7F0F));
        show("double", (double) lookup.findVarHandle(self, "ratio", double.class).getAndAdd(tour, 0.25));
        show("neighbours intact", tour.small + " " + tour.flag + " " + tour.medium + " " + tour.ratio + " " + tour.fixed);
        VarHandle sum = lookup.findStaticVarHandle(self, "total", long.class);
        for (int i = 0; i < 100; i++) sum.getAndAdd(1L << 33);
        VarHandle.fullFence();
        show("static", total + " " + sum.toMethodHandle(VarHandle.AccessMode.GET_VOLATILE).type());

        VarHandle element = MethodHandles.arrayElementVarHandle(Object[].class);
        Object[] strings = new String[2];
        element.setRelease(strings, 1, "x");
        show("array", strings);
        byte[] bytes = new byte[13];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x0102030405060708L);
        MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN).set(bytes, 9, 1.5f);
        show("unaligned views", bytes);
        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        VarHandle view = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        show("direct", view.compareAndSet(direct, 4, 0, 258) + " " + direct.get(6));

        attempt("wrong element", () -> element.set(strings, 0, 1));
        attempt("out of bounds", () -> element.set(strings, 2, "y"));
        attempt("misaligned", () -> view.getVolatile(direct, 1));
        attempt("final", () -> lookup.findVarHandle(self, "fixed", int.class).set(tour, 4));
        attempt("wrong arity", () -> name.set(tour));
        attempt("exact", () -> sum.withInvokeExactBehavior().set(1));
    }
}
