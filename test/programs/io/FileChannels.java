import static java.nio.channels.FileChannel.MapMode.*;
import static java.nio.file.StandardOpenOption.*;
import static support.Show.*;

import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;

/** Positions, scattering, transfers, locks and mapped files. */
public class FileChannels {
    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    public static void main(String[] args) throws Exception {
        Path path = Path.of("channel.txt");
        MappedByteBuffer outlives;
        try (FileChannel channel = FileChannel.open(path, CREATE_NEW, READ, WRITE)) {
            show("gathered", channel.write(new ByteBuffer[] {bytes("alpha "), bytes(""), bytes("beta gamma")}));
            channel.write(bytes("BETA"), 6);
            ByteBuffer[] parts = {ByteBuffer.allocate(4), ByteBuffer.allocateDirect(40)};
            show("scattered", channel.position() + " " + channel.position(2).read(parts) + " " + new String(parts[0].array()) + parts[1].position() + " " + channel.read(parts));
            channel.truncate(13).force(true);
            show("truncated", channel.position() + " " + Files.readString(path));
            try (FileLock lock = channel.lock(0, 5, false)) {
                show("locks", lock.isValid() + " " + channel.tryLock(5, 5, true).isShared());
                result("overlapping", channel::tryLock);
            }
            try (FileChannel other = FileChannel.open(Path.of("other.txt"), CREATE, WRITE)) {
                show("transfers", channel.transferTo(6, 100, other) + " " + other.transferFrom(channel.position(0), 7, 5) + " " + Files.readString(Path.of("other.txt")));
                result("not readable", () -> other.read(ByteBuffer.allocate(1)));
            }

            outlives = channel.map(READ_WRITE, 0, 10_000);
            MappedByteBuffer viewer = channel.map(READ_ONLY, 4100, 100);
            MappedByteBuffer scratch = channel.map(PRIVATE, 0, 5);
            scratch.put(0, (byte) '!');
            outlives.put(1, (byte) 'L').putInt(4100, 77);
            channel.write(bytes("P"), 2);
            show("mapped", new Object[] {channel.size(), viewer.getInt(0), (char) outlives.get(2), (char) outlives.get(0), Files.readString(path).substring(0, 5)});
        }
        outlives.put(3, (byte) 'H').rewind();
        show("after closing", outlives.force().load().capacity() + " " + Files.readString(path).substring(0, 5));

        Path doomed = Path.of("doomed");
        try (SeekableByteChannel channel = Files.newByteChannel(doomed, CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
            show("nameless", channel.write(bytes("abc")) + " " + channel.position(1).read(ByteBuffer.allocate(9)) + " " + Files.exists(doomed));
        }
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path)) {
            show("asynchronous", channel.read(ByteBuffer.allocate(64), 9990).get());
        }
        FileChannel channel = FileChannel.open(path);
        Thread.currentThread().interrupt();
        result("interrupted", channel::size);
        show("closed by it", Thread.interrupted() + " " + channel.isOpen());
    }
}
