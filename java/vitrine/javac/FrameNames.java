package vitrine.javac;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Kinds.Kind;
import com.sun.tools.javac.code.Scope;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.resources.CompilerProperties.Errors;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCCase;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Rewrites a snippet so that its names mean what they would in the frame: {@code count} becomes {@code $this0.count},
 * and {@code Item} gets its symbol. {@code $this0} is the frame's object, and {@code $this1} the one around it.
 */
final class FrameNames extends TreeTranslator {
    /** Where a type is looked for last, so that it needs no import. */
    private static final List<String> USUAL_PACKAGES = List.of(
            "java.util", "java.util.function", "java.util.stream", "java.util.concurrent",
            "java.util.concurrent.atomic", "java.io", "java.nio.file", "java.math", "java.time");

    /** The calls that were written with {@code super}. */
    final Set<JCTree> superCalls = new HashSet<>();
    /** The types that pose as members of the snippet's class until attribution is over. */
    final Set<Symbol> lent = new HashSet<>();
    private final TreeMaker make;
    private final Log log;
    private final Names names;
    private final Types types;
    private final FrameTypes frameTypes;
    private final JCCompilationUnit unit;
    private final List<String> knownClasses;
    private final List<ClassSymbol> enclosing = new ArrayList<>();
    private final Set<Name> fields;
    private final Set<JCTree> bareConstants = new HashSet<>();
    /** What the snippet declares, from its declaration to the end of its block. */
    private Set<Name> declared = new HashSet<>();
    private Set<Name> declaredMethods = Set.of();
    private int classDepth;

    FrameNames(Context context, JCCompilationUnit unit, FrameTypes frameTypes, Set<Name> fields,
            List<String> knownClasses) {
        make = TreeMaker.instance(context);
        log = Log.instance(context);
        names = Names.instance(context);
        types = Types.instance(context);
        this.unit = unit;
        this.frameTypes = frameTypes;
        this.fields = fields;
        this.knownClasses = knownClasses;
        for (ClassSymbol each = frameTypes.frameClass; each != null; each = each.owner.enclClass()) {
            each.complete();
            enclosing.add(each);
        }
    }

    @Override
    public <T extends JCTree> T translate(T tree) {
        boolean opensScope = tree != null && switch (tree.getTag()) {
            case BLOCK, LAMBDA, FORLOOP, FOREACHLOOP, CATCH, TRY, METHODDEF -> true;
            default -> false;
        };
        Set<Name> outside = declared;
        declared = opensScope ? new HashSet<>(outside) : outside;
        T translated = super.translate(tree);
        declared = outside;
        return translated;
    }

    @Override
    public void visitVarDef(JCVariableDecl tree) {
        declared.add(tree.name);
        super.visitVarDef(tree);
    }

    @Override
    public void visitClassDef(JCClassDecl tree) {
        declared.add(tree.name);
        Set<Name> outside = declared;
        Set<Name> outsideMethods = declaredMethods;
        declared = new HashSet<>(outside);
        declaredMethods = new HashSet<>(outsideMethods);
        tree.typarams.forEach(parameter -> declared.add(parameter.name));
        for (JCTree member : tree.defs) {
            if (member instanceof JCMethodDecl method) {
                declaredMethods.add(method.name);
            } else if (member instanceof JCVariableDecl field) {
                declared.add(field.name);
                // A record's components have accessors.
                if ((tree.mods.flags & Flags.RECORD) != 0) {
                    declaredMethods.add(field.name);
                }
            }
        }
        classDepth++;
        super.visitClassDef(tree);
        classDepth--;
        declared = outside;
        declaredMethods = outsideMethods;
    }

    @Override
    public void visitIdent(JCIdent tree) {
        if (bareConstants.contains(tree)) {
            result = tree;
            return;
        }
        make.at(tree.pos);
        Name name = tree.name;
        result = tree;
        if (name == names._this || name == names._super) {
            if (classDepth == 0) {
                result = name == names._this ? instance(0, "this") : asSuperclass();
            }
        } else if (!declared.contains(name) && !fields.contains(name)) {
            JCExpression field = member(name, Kind.VAR);
            if (field != null) {
                result = field;
            } else if (unit.namedImportScope.findFirst(name, each -> each.kind == Kind.VAR) == null) {
                tree.sym = lend(typeNamed(name));
            }
        }
    }

    @Override
    public void visitSelect(JCFieldAccess tree) {
        int level = tree.name == names._this ? levelNamed(TreeInfo.name(tree.selected)) : -1;
        if (level >= 0) {
            result = instance(level, tree.toString());
        } else {
            super.visitSelect(tree);
        }
    }

    @Override
    public void visitApply(JCMethodInvocation tree) {
        if (tree.meth instanceof JCIdent method) {
            make.at(method.pos);
            JCExpression found = declaredMethods.contains(method.name) ? null : member(method.name, Kind.MTH);
            tree.meth = found == null ? method : found;
        } else if (classDepth == 0 && tree.meth instanceof JCFieldAccess method
                && TreeInfo.name(method.selected) == names._super) {
            superCalls.add(tree);
            method.selected = method.selected instanceof JCFieldAccess ofInterface
                    ? make.Parens(make.TypeCast(translate(ofInterface.selected), instance(0, "super")))
                    : asSuperclass();
        } else {
            tree.meth = translate(tree.meth);
        }
        tree.typeargs = translate(tree.typeargs);
        tree.args = translate(tree.args);
        result = tree;
    }

    @Override
    public void visitNewClass(JCNewClass tree) {
        JCExpression written = tree.clazz;
        boolean isQualified = tree.encl != null;
        tree.clazz = isQualified ? null : written;
        super.visitNewClass(tree);
        tree.clazz = isQualified ? written : tree.clazz;
        if (!isQualified && TreeInfo.symbol(tree.clazz) instanceof ClassSymbol type && type.owner.kind == Kind.TYP
                && type.isInner()) {
            for (int level = enclosing.size() - 1; level >= 0; level--) {
                if (enclosing.get(level).isSubClass(type.owner, types)) {
                    tree.encl = instance(level, "new " + type.name + "()");
                }
            }
        }
        result = tree;
    }

    /** An enum's constant is written bare there. */
    @Override
    public void visitCase(JCCase tree) {
        for (JCExpression label : tree.getExpressions()) {
            if (label instanceof JCIdent constant) {
                Symbol field = inherited(enclosing, constant.name, Kind.VAR);
                if (field == null || field.isEnum()) {
                    bareConstants.add(constant);
                }
            }
        }
        super.visitCase(tree);
    }

    /** A class's own members and those that it inherits come first. Only then the private ones of its superclasses. */
    private JCExpression member(Name name, Kind kind) {
        for (boolean onlyInherited : classDepth == 0 ? List.of(true, false) : List.of(true)) {
            for (int level = 0; level < enclosing.size(); level++) {
                ClassSymbol type = enclosing.get(level);
                Symbol found = find(type, name, kind, onlyInherited);
                if (found == null) {
                    continue;
                }
                // Through an instance, the overloads of both kinds can be reached.
                boolean hasInstance = fields.contains(instanceName(level));
                boolean isStatic = kind == Kind.VAR
                        ? found.isStatic()
                        : !hasInstance || found.isStatic() && type.isInterface();
                return make.Select(isStatic ? make.Ident(lend(type)) : instance(level, name.toString()), name);
            }
            if (unit.namedImportScope.findFirst(name) != null || unit.starImportScope.findFirst(name) != null) {
                return null;
            }
        }
        return null;
    }

    private Symbol inherited(List<ClassSymbol> classes, Name name, Kind kind) {
        for (ClassSymbol type : classes) {
            Symbol found = find(type, name, kind, true);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private Symbol find(ClassSymbol type, Name name, Kind kind, boolean onlyInherited) {
        for (Type supertype : types.closure(type.type)) {
            Scope members = supertype.tsym.members();
            Symbol found = members.findFirst(
                    name, each -> each.kind == kind && (!onlyInherited || each.isInheritedIn(type, types)));
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** javac copies an argument's tree without its symbols, so the name must also be found in the snippet's class. */
    private Symbol lend(Symbol type) {
        if (type != null && lent.add(type)) {
            ((JCClassDecl) unit.getTypeDecls().head).sym.members().enter(type);
        }
        return type;
    }

    /** Null leaves it to javac. */
    private Symbol typeNamed(Name name) {
        Symbol found = frameTypes.variableNamed(name);
        found = found != null ? found : inherited(enclosing, name, Kind.TYP);
        int level = levelNamed(name);
        if (found != null || level >= 0) {
            return found != null ? found : enclosing.get(level);
        }
        if (unit.namedImportScope.findFirst(name) != null) {
            return null;
        }
        var candidates = new ArrayList<String>();
        knownClasses.stream().filter(each -> each.matches(".*\\$\\d+\\Q" + name + "\\E")).forEach(candidates::add);
        var home = frameTypes.frameClass.packge();
        candidates.add(home.isUnnamed() ? name.toString() : home + "." + name);
        if (unit.starImportScope.findFirst(name) == null && Character.isUpperCase(name.charAt(0))) {
            knownClasses.stream().filter(each -> each.matches("(.*[.$])?\\Q" + name + "\\E")).forEach(candidates::add);
            USUAL_PACKAGES.forEach(each -> candidates.add(each + "." + name));
        }
        for (String candidate : candidates) {
            found = frameTypes.classNamed(candidate);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private int levelNamed(Name name) {
        for (int level = 0; level < enclosing.size(); level++) {
            if (enclosing.get(level).name == name) {
                return level;
            }
        }
        return -1;
    }

    private JCExpression asSuperclass() {
        return make.Parens(make.TypeCast(types.supertype(enclosing.get(0).type), instance(0, "super")));
    }

    private JCExpression instance(int level, String use) {
        if (!fields.contains(instanceName(level))) {
            String type = enclosing.get(level).name.isEmpty() ? "its class" : enclosing.get(level).name.toString();
            String message = use + " needs an instance of " + type + ", and this frame has none";
            log.error(make.pos, Errors.ProcMessager(message));
            return make.Erroneous();
        }
        return make.Ident(instanceName(level));
    }

    private Name instanceName(int level) {
        return names.fromString("$this" + level);
    }
}
