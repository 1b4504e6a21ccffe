import { Access } from "../../classfile/types.ts";
import type { JavaMethod } from "../api/index.ts";

/** The `main` that the launcher would take. From Java 25 on, it may belong to an instance, and have no parameter. */
export function mainAmong(methods: readonly JavaMethod[]): JavaMethod[] {
  const mains = methods.filter(({ name, modifiers }) => name === "main" && !(modifiers & Access.PRIVATE));
  return ["([Ljava/lang/String;)V", "()V"]
    .flatMap((wanted) => mains.filter(({ descriptor }) => descriptor === wanted))
    .slice(0, 1);
}
