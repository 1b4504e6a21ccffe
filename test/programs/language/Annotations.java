import static support.Show.*;

import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Job {
        String name() default "unnamed €";
        long limit() default 1L << 40;
        double weight() default 0.5;
        float share() default 0.25f;
        char key() default 'k';
        byte[] flags() default {};
        TimeUnit unit() default TimeUnit.SECONDS;
        Class<?>[] types() default {int[].class, void.class};
        Tag tag() default @Tag("default");
    }

    @Retention(RetentionPolicy.RUNTIME) @Repeatable(Tags.class) @interface Tag { String value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Tags { Tag[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface Checked { int value(); }
    @interface Invisible {}

    @Job(name = "nightly", flags = {1, -1}) @Tag("a") @Tag("b") @Invisible
    static class Parent implements @Checked(1) Cloneable {
        @Tag("field") List<@Checked(2) String> names;
        @Tag("constructor") Parent(@Tag("size") int size) {}
        @Deprecated(since = "2") @Checked(3) String run(int plain, @Tag("second") String second) { return second; }
    }

    static class Child extends Parent { Child() { super(0); } }
    record Point(@Tag("x") @Checked(4) int x) {}

    public static void main(String[] args) throws Exception {
        Job job = Child.class.getAnnotation(Job.class);
        show("inherited", new Object[] {job.name(), job.limit(), job.weight(), job.share(), job.key(), job.flags(), job.unit(), job.types(), job.tag()});
        show("repeated", Parent.class.getAnnotationsByType(Tag.class));
        show("counts", Parent.class.getAnnotations().length + " " + Child.class.getDeclaredAnnotations().length);
        show("equality", job.equals(Parent.class.getAnnotation(Job.class)) + " " + job.tag().hashCode());
        Method run = Parent.class.getDeclaredMethod("run", int.class, String.class);
        show("method", run.getAnnotation(Deprecated.class).since() + " " + run.getAnnotatedReturnType());
        show("parameters", run.getParameterAnnotations());
        Constructor<?> constructor = Parent.class.getDeclaredConstructor(int.class);
        show("constructor", new Object[] {constructor.getAnnotations(), constructor.getParameterAnnotations()});
        Field names = Parent.class.getDeclaredField("names");
        show("field", names.getAnnotation(Tag.class) + " " + names.getAnnotatedType());
        show("interfaces", Parent.class.getAnnotatedInterfaces());
        RecordComponent x = Point.class.getRecordComponents()[0];
        show("component", x.getAnnotation(Tag.class) + " " + x.getAnnotatedType());
        show("default", Job.class.getMethod("unit").getDefaultValue());
    }
}
