import { binaryName } from "../../classfile/descriptors.ts";
import type { AssertionRule, VmOptions } from "../options.ts";
import type { JavaClass } from "./java-class.ts";

const PACKAGE_SUFFIX = "...";

export interface AssertionDirectives {
  /** By binary name. */
  readonly classes: Map<string, boolean>;
  /** By name; the unnamed package's is empty. */
  readonly packages: Map<string, boolean>;
  readonly byDefault: boolean;
}

/** A later rule for the same target wins. */
export function assertionDirectives(rules: readonly AssertionRule[]): AssertionDirectives {
  const classes = new Map<string, boolean>();
  const packages = new Map<string, boolean>();
  let byDefault = false;
  for (const { enabled, target } of rules) {
    if (target === "") byDefault = enabled;
    else if (target.endsWith(PACKAGE_SUFFIX)) packages.set(target.slice(0, -PACKAGE_SUFFIX.length), enabled);
    else classes.set(target, enabled);
  }
  return { classes, packages, byDefault };
}

/** The rule for the class, else for the nearest package that holds it, else the default. */
export function assertionsEnabled(options: VmOptions, type: JavaClass): boolean {
  if (options.assertions.length === 0) return type.isBoot && options.systemAssertions;
  const { classes, packages, byDefault } = assertionDirectives(options.assertions);
  const parts = binaryName(type.packageName).split(".");
  const enclosing = parts.map((_, index) => packages.get(parts.slice(0, index + 1).join(".")));
  const ruled = classes.get(type.binaryName) ?? enclosing.findLast((enabled) => enabled !== undefined);
  return ruled ?? (type.isBoot ? options.systemAssertions : byDefault);
}
