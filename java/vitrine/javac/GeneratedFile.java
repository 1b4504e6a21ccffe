package vitrine.javac;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import javax.tools.SimpleJavaFileObject;

/** A source or a resource that an annotation processor writes to memory. */
final class GeneratedFile extends SimpleJavaFileObject {
    /** The same as in src/project/folders.ts. */
    private static final String FOLDER = ".vitrine/generated/";

    private final String path;
    private ByteArrayOutputStream bytes;

    GeneratedFile(String name, Kind kind) {
        super(Source.uriOf(FOLDER.concat(name)), kind);
        this.path = FOLDER.concat(name);
    }

    boolean exists() {
        return bytes != null;
    }

    byte[] bytes() throws IOException {
        if (bytes == null) {
            throw new NoSuchFileException(path);
        }
        return bytes.toByteArray();
    }

    @Override
    public String getName() {
        return path;
    }

    @Override
    public OutputStream openOutputStream() {
        bytes = new ByteArrayOutputStream();
        return bytes;
    }

    @Override
    public Writer openWriter() {
        return new OutputStreamWriter(openOutputStream(), StandardCharsets.UTF_8);
    }

    @Override
    public InputStream openInputStream() throws IOException {
        return new ByteArrayInputStream(bytes());
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
