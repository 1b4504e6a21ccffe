package vitrine.javac;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Resolve;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCExpressionStatement;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.HashMap;
import java.util.Map;

/**
 * The class that holds what a user evaluates, as src/agents/debugger/evaluation/compiler.ts writes it. Its fields are
 * declared as Object, since source could not name all of their types. They get their real ones here.
 */
final class Snippet {
    private final TreeMaker make;
    private final Names names;
    private final Symtab symbols;
    private final Types types;
    private final ExpressionCompiler.Frame frame;
    private final FrameTypes frameTypes;
    private final FrameNames frameNames;
    private final JCClassDecl declaration;
    private final Map<Name, JCVariableDecl> fields = new HashMap<>();
    private JCMethodDecl run;
    /** The last expression, where no type is wanted of it. It is a statement until javac has found its type. */
    private JCExpressionStatement untyped;

    Snippet(Context context, JCCompilationUnit unit, ExpressionCompiler.Frame frame) {
        make = TreeMaker.instance(context);
        names = Names.instance(context);
        symbols = Symtab.instance(context);
        types = Types.instance(context);
        this.frame = frame;
        frameTypes = new FrameTypes(context, frame);
        ((OpenResolve) Resolve.instance(context)).viewer = frameTypes.frameClass;
        declaration = (JCClassDecl) unit.getTypeDecls().head;
        for (JCTree member : declaration.defs) {
            if (member instanceof JCVariableDecl field) {
                fields.put(field.name, field);
            } else if (member instanceof JCMethodDecl method && method.name.contentEquals("$run")) {
                run = method;
            }
        }
        frameNames = new FrameNames(context, unit, frameTypes, fields.keySet(), frame.knownClasses());
    }

    /** Before attribution. */
    void prepare() {
        boolean isTyped = false;
        for (ExpressionCompiler.Field field : frame.fields()) {
            isTyped |= field.name().equals("$result");
            Type erased = frameTypes.parse(field.descriptor());
            boolean isInstance = field.name().startsWith("$this") && erased != null;
            Type generic = isInstance ? erased.tsym.type : frameTypes.parse(field.signature());
            setType(field(field.name()), generic != null ? generic : erased != null ? erased : symbols.objectType);
        }
        // The semicolon that completes the user's last statement would be unreachable after an endless loop.
        run.body.stats = run.body.stats.stream()
                .filter(each -> !each.hasTag(JCTree.Tag.SKIP))
                .collect(List.collector());
        run.body = frameNames.translate(run.body);
        if (!isTyped && field("$result") != null) {
            untyped = (JCExpressionStatement) run.body.stats.last();
            untyped.expr = TreeInfo.skipParens(((JCAssign) untyped.expr).rhs);
        }
    }

    /** After attribution. */
    void finish() {
        frameNames.lent.forEach(declaration.sym.members()::remove);
        new TreeScanner() {
            /** A method handle would be checked for access by the library. The lambda that replaces it is not. */
            @Override
            public void visitReference(JCMemberReference tree) {
                tree.ownerAccessible = false;
                super.visitReference(tree);
            }

            @Override
            public void visitApply(JCMethodInvocation tree) {
                super.visitApply(tree);
                if (frameNames.superCalls.contains(tree) && !TreeInfo.symbol(tree.meth).isStatic()) {
                    callWithoutDispatch(tree);
                }
            }
        }.scan(run.body);
        if (untyped == null) {
            return;
        }
        JCVariableDecl result = field("$result");
        Type type = untyped.expr.type;
        if (type.hasTag(TypeTag.VOID)) {
            declaration.defs = List.filter(declaration.defs, result);
            declaration.sym.members().remove(result.sym);
        } else {
            setType(result, type.isPrimitive() ? type.baseType() : symbols.objectType);
            untyped.expr = make.at(untyped.pos).Assign(make.Ident(result.sym), untyped.expr).setType(result.type);
        }
    }

    /** javac emits invokespecial in a synthetic method whose name is access$ and an odd number. The VM allows it. */
    private void callWithoutDispatch(JCMethodInvocation call) {
        var select = (JCFieldAccess) call.meth;
        Type erased = select.sym.erasure(types);
        var type = new Type.MethodType(erased.getParameterTypes().prepend(types.erasure(select.selected.type)),
                erased.getReturnType(), List.nil(), symbols.methodClass);
        Name name = names.fromString("access$" + declaration.defs.size() + "01");
        long flags = Flags.STATIC | Flags.SYNTHETIC | select.sym.flags() & Flags.VARARGS;
        var accessor = new MethodSymbol(flags, name, type, declaration.sym);
        JCMethodDecl method = make.at(call.pos).MethodDef(accessor, null);
        List<JCExpression> arguments = make.Idents(method.params);
        JCExpression body = make.App(make.Select(arguments.head, select.sym).setType(erased), arguments.tail);
        method.body = make.Block(0, List.of(make.Call(body)));
        declaration.defs = declaration.defs.append(method);
        declaration.sym.members().enter(accessor);
        call.args = call.args.prepend(select.selected);
        call.meth = make.Ident(accessor);
    }

    private JCVariableDecl field(String name) {
        return fields.get(names.fromString(name));
    }

    private static void setType(JCVariableDecl field, Type type) {
        field.sym.type = field.type = type;
        field.sym.erasure_field = null;
    }
}
