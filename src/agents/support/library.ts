import type { JavaClass } from "../api/index.ts";

const JDK_PACKAGES = /^(?:java|jdk|sun|com\.sun)\./;

/** The JDK's, with the proxies and accessors that it generates in other loaders. */
export function isLibraryClass(type: JavaClass): boolean {
  return type.isBoot || JDK_PACKAGES.test(type.name);
}
