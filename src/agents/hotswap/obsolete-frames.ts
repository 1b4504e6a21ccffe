import type { ObsoleteFrame } from "../../protocol/index.ts";
import type { Environment, JavaMethod } from "../api/index.ts";
import type { ProgramVersions } from "../support/program-versions.ts";

/** Each thread's, top first. */
export function findObsoleteFrames(env: Environment, versions: ProgramVersions): ObsoleteFrame[] {
  return env.getAllThreads().flatMap((thread) => {
    const methods = env.getStackTrace(thread).flatMap(({ method }) => (method.isHidden ? [] : [method]));
    const found = new Map<JavaMethod, { height: number; count: number }>();
    methods.forEach((method, depth) => {
      if (method.isObsolete)
        found.set(method, { height: methods.length - depth, count: (found.get(method)?.count ?? 0) + 1 });
    });
    return [...found].map(([method, place]) => ({
      thread: { id: thread.id, name: thread.name },
      ...place,
      className: method.declaringClass.name,
      methodName: method.name,
      // A class from a JAR was in none, and is as old as the launch.
      version: versions.numberOf(method.declaringClass.name, env.getClassFileBytes(method)) || 1,
      removed: !method.declaringClass.methods.some(({ id }) => id === method.id),
    }));
  });
}
