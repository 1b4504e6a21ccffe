import { Access } from "../../classfile/types.ts";
import type { CompilerQueries, MethodAction, MethodControls } from "../../protocol/index.ts";
import type { Environment, JavaMethod } from "../api/index.ts";
import type { NameTable } from "../support/batches.ts";
import { isLibraryClass } from "../support/library.ts";
import type { Answers } from "../support/requests.ts";

/** The Compiler panel's controls. */
export function compilerControls(env: Environment, names: NameTable): Answers<keyof CompilerQueries> {
  function apply(method: JavaMethod, action: MethodAction): void {
    if (action.kind === "compile") env.compileMethod(method, action.level);
    else if (action.kind === "setInlining") env.setMethodInlining(method, action.inlining);
    else if (action.kind === "clear") env.clearMethodState(method);
    else if (action.kind === "exclude") env.makeMethodNotCompilable(method);
    // A method that was excluded would otherwise go on running its code.
    if (action.kind === "deoptimize" || action.kind === "exclude") env.deoptimizeMethod(method);
  }

  return {
    findMethods({ text, most }) {
      const words = text.toLowerCase().split(/\s+/);
      const titleOf = ({ declaringClass, name }: JavaMethod): string => `${declaringClass.name}.${name}`;
      const rank = (method: JavaMethod): number =>
        Number(isLibraryClass(method.declaringClass)) * 2 + Number(!`.${titleOf(method)}`.endsWith(`.${text}`));
      return env
        .getLoadedClasses()
        .flatMap(({ methods }) => methods)
        .filter(({ modifiers, isNative, isHidden }) => !(modifiers & Access.ABSTRACT) && !isNative && !isHidden)
        .filter((method) => words.every((word) => titleOf(method).toLowerCase().includes(word)))
        .sort((a, b) => rank(a) - rank(b))
        .slice(0, most)
        .map((method) => names.method(method));
    },

    controlMethod(params): MethodControls {
      const type = env.getLoadedClasses().find(({ id }) => id === params.class);
      const method = type?.methods.find(({ id }) => id === params.method);
      if (!method) throw new Error(type ? "That method has been removed." : "That method's class has been unloaded.");
      if (params.action) apply(method, params.action);
      const { levels, inlining } = env.getMethodControls(method);
      return { levels: [...levels], inlining };
    },

    deoptimizeAll() {
      env.deoptimizeAll();
      return null;
    },
  };
}
