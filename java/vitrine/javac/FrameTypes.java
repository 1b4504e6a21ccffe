package vitrine.javac;

import com.sun.tools.javac.code.BoundKind;
import com.sun.tools.javac.code.ClassFinder;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.CompletionFailure;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.TypeVariableSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Convert;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;

/** Makes javac's types of a class file's descriptors and signatures (JVMS 4.7.9.1), as one method means them. */
final class FrameTypes {
    final ClassSymbol frameClass;
    /** The method or, where javac does not know it, its class. */
    private final Symbol place;
    private final Symtab symbols;
    private final Names names;
    private final Types types;
    private final ClassFinder finder;
    private String text;
    private int at;

    FrameTypes(Context context, ExpressionCompiler.Frame frame) {
        symbols = Symtab.instance(context);
        names = Names.instance(context);
        types = Types.instance(context);
        finder = ClassFinder.instance(context);
        frameClass = classNamed(frame.className());
        if (frameClass == null) {
            throw new IllegalArgumentException("there is no class file for " + frame.className());
        }
        // A lambda has the type variables of the method that it is named after.
        String name = frame.methodName().replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
        Symbol found = frameClass;
        for (Symbol each : frameClass.members().getSymbolsByName(names.fromString(name))) {
            if (each instanceof MethodSymbol && each.getTypeParameters().nonEmpty()
                    && (!name.equals(frame.methodName()) || hasParameters(each.erasure(types), frame.descriptor()))) {
                found = each;
            }
        }
        place = found;
    }

    /** By its binary name; null if there is none. */
    ClassSymbol classNamed(String binaryName) {
        Name name = names.fromString(binaryName);
        var module = symbols.lookupPackage(symbols.unnamedModule, Convert.packagePart(name)).modle;
        for (var each : List.of(module, symbols.java_base)) {
            try {
                return mended(finder.loadClass(each, name));
            } catch (CompletionFailure missing) {
                // A package that java.base does not export is known to no other module.
            }
        }
        return null;
    }

    /** javac never expects to see a local class from its class file, and takes its method for the type around it. */
    private static ClassSymbol mended(ClassSymbol symbol) {
        for (ClassSymbol each = symbol; each != null; each = each.owner.enclClass()) {
            if (each.owner instanceof MethodSymbol) {
                ((Type.ClassType) each.type).setEnclosingType(Type.noType);
            }
        }
        return symbol;
    }

    /** Null where no enclosing method or class declares it. */
    TypeVariableSymbol variableNamed(Name name) {
        for (Symbol each = place; each instanceof ClassSymbol || each instanceof MethodSymbol; each = each.owner) {
            List<TypeVariableSymbol> variables = each.type == null ? List.nil() : each.getTypeParameters();
            for (TypeVariableSymbol variable : variables) {
                if (variable.name == name) {
                    return variable;
                }
            }
        }
        return null;
    }

    /** Null where it names something that javac cannot find. */
    Type parse(String signature) {
        text = signature;
        at = 0;
        return signature.isEmpty() ? null : next();
    }

    private boolean hasParameters(Type method, String descriptor) {
        text = descriptor;
        at = 1;
        for (Type parameter : method.getParameterTypes()) {
            Type given = text.charAt(at) == ')' ? null : next();
            if (given == null || !types.isSameType(parameter, given)) {
                return false;
            }
        }
        return text.charAt(at) == ')';
    }

    private Type next() {
        char letter = text.charAt(at++);
        return switch (letter) {
            case 'Z' -> symbols.booleanType;
            case 'B' -> symbols.byteType;
            case 'C' -> symbols.charType;
            case 'S' -> symbols.shortType;
            case 'I' -> symbols.intType;
            case 'J' -> symbols.longType;
            case 'F' -> symbols.floatType;
            case 'D' -> symbols.doubleType;
            case 'L' -> classType("", Type.noType);
            case '*' -> new Type.WildcardType(symbols.objectType, BoundKind.UNBOUND, symbols.boundClass);
            case 'T' -> {
                Symbol variable = variableNamed(names.fromString(word()));
                at++;
                yield variable == null ? null : variable.type;
            }
            default -> {
                Type inner = next();
                if (inner == null) {
                    yield null;
                }
                BoundKind bound = letter == '+' ? BoundKind.EXTENDS : BoundKind.SUPER;
                yield letter == '['
                        ? new Type.ArrayType(inner, symbols.arrayClass)
                        : new Type.WildcardType(inner, bound, symbols.boundClass);
            }
        };
    }

    private Type classType(String outerName, Type outer) {
        String name = outerName + word().replace('/', '.');
        ClassSymbol symbol = classNamed(name);
        if (symbol == null) {
            return null;
        }
        var arguments = new ListBuffer<Type>();
        if (text.charAt(at) == '<') {
            for (at++; text.charAt(at) != '>'; ) {
                Type argument = next();
                if (argument == null) {
                    return null;
                }
                arguments.add(argument);
            }
            at++;
        }
        Type type;
        if (arguments.isEmpty() && !outer.isParameterized()) {
            type = symbol.erasure(types);
        } else if (arguments.size() == symbol.type.getTypeArguments().size()) {
            Type enclosing = outerName.isEmpty() ? symbol.type.getEnclosingType() : outer;
            type = new Type.ClassType(enclosing, arguments.toList(), symbol);
        } else {
            return null;
        }
        return text.charAt(at++) == '.' ? classType(name + "$", type) : type;
    }

    private String word() {
        int start = at;
        while (";<.".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at);
    }
}
