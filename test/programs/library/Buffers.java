import static support.Show.*;

import java.nio.*;
import java.util.List;

/** Heap and direct buffers, which reach memory through Unsafe. */
public class Buffers {
    public static void main(String[] args) {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            for (ByteBuffer buffer : List.of(ByteBuffer.allocate(96), ByteBuffer.allocateDirect(96))) {
                buffer.order(order).put((byte) 1).putShort((short) -2).putInt(3).putLong(-4).putFloat(5.5f).putDouble(6.5).putChar('€');
                buffer.asLongBuffer().put(new long[] {1, 2, 1L << 60});
                buffer.position(56).asCharBuffer().put("characters".toCharArray());
                byte[] bytes = new byte[80];
                int[] ints = new int[12];
                buffer.get(0, bytes).rewind().asIntBuffer().get(ints);
                show(order + " " + buffer.isDirect(), new Object[] {bytes, ints, buffer.getLong(7), buffer.getDouble(19), buffer.hashCode()});
                buffer.position(3).compact().flip();
                show("  compacted", buffer.getInt() + " " + buffer.mismatch(ByteBuffer.wrap(bytes, 7, 70)) + " " + buffer.slice(1, 4));
                result("  underflow", () -> buffer.position(90).getLong());
                result("  outside", () -> buffer.get(200));
                result("  read-only", () -> buffer.asReadOnlyBuffer().put((byte) 0));
            }
        }
        long sum = 0;
        for (int i = 0; i < 500; i++) {
            ByteBuffer fresh = ByteBuffer.allocateDirect(1 << 20);
            sum += fresh.getLong(40_000) + fresh.putLong(40_000, i).getLong(40_000);
        }
        show("fresh buffers are zero, and dead ones make room", sum);
    }
}
