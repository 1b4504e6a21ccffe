package vitrine.javac;

import com.sun.tools.javac.api.ClientCodeWrapper;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import javax.tools.SimpleJavaFileObject;

/** A class file in memory, from an earlier compile of a source that has not changed. */
@ClientCodeWrapper.Trusted
final class ClassInput extends SimpleJavaFileObject {
    private final String binaryName;
    private final byte[] bytes;

    ClassInput(String binaryName, byte[] bytes) {
        super(Source.uriOf(binaryName.concat(Kind.CLASS.extension)), Kind.CLASS);
        this.binaryName = binaryName;
        this.bytes = bytes;
    }

    String binaryName() {
        return binaryName;
    }

    String packageName() {
        return binaryName.substring(0, Math.max(0, binaryName.lastIndexOf('.')));
    }

    @Override
    public InputStream openInputStream() {
        return new ByteArrayInputStream(bytes);
    }
}
