package vitrine.javac;

import com.sun.tools.javac.api.ClientCodeWrapper;
import java.net.URI;
import java.net.URISyntaxException;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory. It is trusted so that javac's symbols point to it, and not to a wrapper. */
@ClientCodeWrapper.Trusted
final class Source extends SimpleJavaFileObject {
    private final String path;
    private final String text;

    Source(String path, String text) {
        super(uriOf(path), Kind.SOURCE);
        this.path = path;
        this.text = text;
    }

    static URI uriOf(String path) {
        try {
            return new URI("memory", "", "/".concat(path), null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(path, e);
        }
    }

    @Override
    public String getName() {
        return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** A pasted public class compiles whatever its file is called. The two special names keep their meaning. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        boolean special = simpleName.equals("package-info") || simpleName.equals("module-info");
        return special ? super.isNameCompatible(simpleName, kind) : kind == Kind.SOURCE;
    }
}
