import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedSourceVersion;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** Writes a class and a resource for each deprecated class, and fails on one named Bad. */
@SupportedAnnotationTypes("java.lang.Deprecated")
@SupportedSourceVersion(SourceVersion.RELEASE_17)
public class Generator extends AbstractProcessor {
    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (Element type : round.getElementsAnnotatedWith(Deprecated.class)) {
            if (type.getSimpleName().contentEquals("Bad")) {
                throw new IllegalStateException("no Bad");
            }
            System.out.print("saw ".concat(type.toString()));
            var filer = processingEnv.getFiler();
            try (var source = filer.createSourceFile("Made").openWriter();
                    var list = filer.createResource(StandardLocation.CLASS_OUTPUT, "", "made.txt").openWriter()) {
                source.write("class Made {}");
                list.write(type.toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return false;
    }
}
