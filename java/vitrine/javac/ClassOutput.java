package vitrine.javac;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import javax.tools.SimpleJavaFileObject;

/** A class file that javac writes to memory. */
final class ClassOutput extends SimpleJavaFileObject {
    private final String binaryName;
    private final String sourcePath;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ClassOutput(String binaryName, String sourcePath) {
        super(Source.uriOf(binaryName.concat(Kind.CLASS.extension)), Kind.CLASS);
        this.binaryName = binaryName;
        this.sourcePath = sourcePath;
    }

    String binaryName() {
        return binaryName;
    }

    String sourcePath() {
        return sourcePath;
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }

    /** javac reads a class that a processor has written. */
    @Override
    public InputStream openInputStream() {
        return new ByteArrayInputStream(bytes());
    }

    @Override
    public OutputStream openOutputStream() {
        return bytes;
    }
}
