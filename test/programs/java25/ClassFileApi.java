import static java.lang.constant.ConstantDescs.*;
import static support.Show.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.lang.invoke.*;

public class ClassFileApi {
    static byte[] factorial(String name, int major, int minor) {
        return ClassFile.of().build(ClassDesc.of(name), type -> type.withVersion(major, minor)
                .withMethodBody("of", MethodTypeDesc.of(CD_long, CD_int), ClassFile.ACC_STATIC, code -> {
                    Label again = code.newLabel(), done = code.newLabel();
                    code.lconst_1().labelBinding(again).iload(0).ifle(done).iload(0).i2l().lmul().iinc(0, -1).goto_(again)
                            .labelBinding(done).lreturn();
                }));
    }

    static Object run(byte[] bytes) throws Exception {
        return MethodHandles.lookup().defineClass(bytes).getDeclaredMethod("of", int.class).invoke(null, 15);
    }

    public static void main(String[] args) throws Exception {
        for (int[] version : new int[][] {{61, 0}, {62, 0}, {69, 0}, {65, 65535}, {69, 65535}, {69, 1}}) {
            String name = "Version" + version[0] + "_" + version[1];
            result(name, () -> new ClassLoader() {
                Class<?> define(byte[] bytes) {
                    return defineClass(name, bytes, 0, bytes.length);
                }
            }.define(factorial(name, version[0], version[1])));
        }
        show("built", run(factorial("Product", 69, 0)));
        var adding = ClassTransform.transformingMethodBodies((code, element) ->
                code.with(element instanceof Instruction each && each.opcode() == Opcode.LMUL
                        ? java.lang.classfile.instruction.OperatorInstruction.of(Opcode.LADD) : element));
        show("transformed", run(ClassFile.of().transformClass(ClassFile.of().parse(factorial("Total", 69, 0)), adding)));
        ClassModel object = ClassFile.of().parse(Object.class.getResourceAsStream("Object.class").readAllBytes());
        show("the library's own", object.majorVersion() + " " + object.methods().stream().map(MethodModel::methodName).toList());
    }
}
