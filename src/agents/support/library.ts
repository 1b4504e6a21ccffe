import type { JavaClass } from "../api/index.ts";

const JDK_PACKAGES = /^(?:java|jdk|sun|com\.sun)\./;

export function isLibraryName(binaryName: string): boolean {
  return JDK_PACKAGES.test(binaryName);
}

/** The JDK's, with the proxies and accessors that it generates in other loaders. */
export function isLibraryClass(type: JavaClass): boolean {
  return type.isBoot || isLibraryName(type.name);
}
