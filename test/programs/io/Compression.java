import static support.Show.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.zip.*;

/** The compressed bytes themselves equal zlib's. */
public class Compression {
    static byte[] sample() {
        Random random = new Random(3);
        StringBuilder text = new StringBuilder();
        String[] words = "the quick brown fox jumps over a lazy dog while seven wizards box".split(" ");
        while (text.length() < 90_000) text.append(words[random.nextInt(words.length)]).append(random.nextInt(9) == 0 ? '\n' : ' ');
        return text.toString().getBytes();
    }

    static String digest(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return bytes.length + " bytes, " + Long.toHexString(crc.getValue());
    }

    static byte[] deflate(Deflater deflater, byte[] data, Action halfway) throws Throwable {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(data, 0, data.length / 2);
            halfway.run();
            out.write(data, data.length / 2, data.length - data.length / 2);
        }
        return bytes.toByteArray();
    }

    static byte[] inflate(byte[] packed) throws IOException {
        return new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes();
    }

    public static void main(String[] args) throws Throwable {
        byte[] data = sample();
        for (int[] levels : new int[][] {{-1, -1}, {1, 1}, {9, 9}, {1, 9}, {6, 4}, {6, 0}, {0, 6}}) {
            Deflater deflater = new Deflater(levels[0]);
            byte[] packed = deflate(deflater, data, () -> deflater.setLevel(levels[1]));
            show("levels " + Arrays.toString(levels), digest(packed) + " " + Arrays.equals(inflate(packed), data) + " " + deflater.getAdler());
            deflater.reset();
            deflater.setStrategy(Deflater.HUFFMAN_ONLY);
            show("  reused", digest(deflate(deflater, data, () -> {})));
            deflater.end();
        }

        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (String text : List.of("two members, ", "one stream")) {
            try (OutputStream out = new GZIPOutputStream(members, true)) {
                out.write(text.getBytes());
                out.flush();
            }
        }
        byte[] gzip = members.toByteArray();
        show("gzip", digest(gzip) + " " + new String(new GZIPInputStream(new ByteArrayInputStream(gzip)).readAllBytes()));

        byte[] dictionary = Arrays.copyOf(data, 500);
        Deflater deflater = new Deflater();
        deflater.setDictionary(dictionary);
        deflater.setInput(ByteBuffer.allocateDirect(400).put(data, 50, 400).flip());
        deflater.finish();
        ByteBuffer packed = ByteBuffer.allocateDirect(100);
        show("with a dictionary", deflater.deflate(packed) + " " + deflater.finished());
        Inflater inflater = new Inflater();
        inflater.setInput(packed.put(new byte[3]).flip());
        ByteBuffer unpacked = ByteBuffer.allocateDirect(500);
        show("needs it", inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        attempt("the wrong one", () -> inflater.setDictionary(new byte[4]));
        inflater.setDictionary(dictionary);
        show("has it", inflater.inflate(unpacked) + " " + inflater.finished() + " " + inflater.getRemaining());

        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(200);
            sum.update(data, 5, 70_000);
            sum.update(unpacked.position(7).limit(400));
            show(sum.getClass().getSimpleName(), sum.getValue());
        }
        byte[] good = deflate(new Deflater(), data, () -> {});
        result("cut short", () -> inflate(Arrays.copyOf(good, 100)));
        result("no header", () -> inflate(data));
        good[good.length - 1] ^= 1;
        result("wrong checksum", () -> inflate(good));
        good[2] = 7;
        result("bad block", () -> inflate(good));
    }
}
