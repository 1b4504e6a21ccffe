package vitrine.javac;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.TypeSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.comp.Resolve;
import com.sun.tools.javac.util.Context;

/** javac's name resolution, for which every class and member is accessible. */
final class OpenResolve extends Resolve {
    private static final Context.Key<Boolean> REGISTERED = new Context.Key<>();

    /** The class of the frame. */
    ClassSymbol viewer;
    private final Types types;

    private OpenResolve(Context context) {
        super(context);
        types = Types.instance(context);
    }

    /** Before the context's first compile. */
    static void register(Context context) {
        if (context.get(REGISTERED) == null) {
            context.put(REGISTERED, true);
            context.put(resolveKey, (Context.Factory<Resolve>) OpenResolve::new);
        }
    }

    @Override
    public boolean isAccessible(Env<AttrContext> env, TypeSymbol type, boolean checkInner) {
        return true;
    }

    @Override
    public boolean isAccessible(Env<AttrContext> env, Type site, Symbol member, boolean checkInner) {
        if (super.isAccessible(env, site, member, checkInner)) {
            return true;
        }
        if (!(member instanceof MethodSymbol method)) {
            return true;
        }
        if (method.isConstructor() ? method.owner != site.tsym : isOverridden(method, site)) {
            return false;
        }
        // Code that compiles in the frame must choose the same overload here, and not a hidden one that fits better.
        return isSeenFromFrame(method) || method.owner.members().findFirst(method.name, this::isSeenFromFrame) == null;
    }

    private boolean isOverridden(MethodSymbol method, Type site) {
        Symbol chosen = method.isStatic() ? null : method.implementation(site.tsym, types, true);
        return (method.flags() & Flags.PUBLIC) != 0 || chosen != null && chosen.owner != method.owner;
    }

    private boolean isSeenFromFrame(Symbol member) {
        long flags = member.flags();
        if ((flags & Flags.PRIVATE) != 0) {
            return member.outermostClass() == viewer.outermostClass();
        }
        return (flags & Flags.PUBLIC) != 0
                || member.packge() == viewer.packge()
                || (flags & Flags.PROTECTED) != 0 && viewer.isSubClass(member.owner, types);
    }
}
