import { AgentError, classMatcher, type Environment, type JavaClass, type JavaMethod } from "../api/index.ts";
import type { LineName, MemberName, TraceSettings } from "./settings.ts";

/**
 * Calls `arm` for each class of that name, in any loader, before its code runs or else as soon as agents may. Where it
 * finds no place in the class, the user is told: a mistyped name would otherwise look like code that never ran.
 */
function forEachClass(env: Environment, className: string, wanted: string, arm: (type: JavaClass) => number): void {
  const visit = (type: JavaClass): void => {
    if (arm(type) === 0 && type.name === className) env.log(`trace: ${className} has no ${wanted}`);
  };
  const start = (): void => {
    const matches = classMatcher(className);
    for (const type of env.getLoadedClasses()) if (type.isPrepared && matches(type.name)) visit(type);
    env.on("ClassPrepare", (event) => visit(event.class), { classes: className });
  };
  if (env.phase === "live") start();
  else env.on("VMInit", start);
}

/** Two options may name one place. */
function once(request: () => void): void {
  try {
    request();
  } catch (error) {
    if (!(error instanceof AgentError && error.code === "DUPLICATE")) throw error;
  }
}

function methodsNamed(type: JavaClass, name: string): JavaMethod[] {
  return type.methods.filter((method) => method.name === name && !method.isNative);
}

function setBreakpoints(env: Environment, { className, name, line }: LineName): void {
  env.addCapabilities({ canGetLineNumbers: true });
  forEachClass(env, className, `code for line ${line} in a method ${name}`, (type) => {
    const places = methodsNamed(type, name).flatMap((method) => {
      const starts = env.getLineNumberTable(method).filter((entry) => entry.line === line);
      return starts.length === 0 ? [] : [{ method, bci: Math.min(...starts.map(({ startBci }) => startBci)) }];
    });
    for (const { method, bci } of places) once(() => env.setBreakpoint(method, bci));
    return places.length;
  });
}

function watchFields(env: Environment, { className, name }: MemberName): void {
  env.addCapabilities({ canGenerateFieldAccessEvents: true, canGenerateFieldModificationEvents: true });
  forEachClass(env, className, `field ${name}`, (type) => {
    const fields = type.fields.filter((field) => field.name === name);
    for (const field of fields) {
      once(() => env.setFieldAccessWatch(field));
      once(() => env.setFieldModificationWatch(field));
    }
    return fields.length;
  });
}

function markFrames(env: Environment, { className, name }: MemberName): void {
  env.addCapabilities({ canGenerateMethodEntryEvents: true });
  forEachClass(env, className, `method ${name} with code`, (type) => methodsNamed(type, name).length);
  env.on(
    "MethodEntry",
    ({ thread, method }) => {
      if (method.name === name && !method.isNative && env.phase === "live") env.notifyFramePop(thread, 0);
    },
    { classes: className },
  );
}

export function makeRequests(env: Environment, { breakpoints, watches, framePops }: TraceSettings): void {
  for (const line of breakpoints) setBreakpoints(env, line);
  for (const field of watches) watchFields(env, field);
  for (const method of framePops) markFrames(env, method);
}
