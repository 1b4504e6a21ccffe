import { Access } from "../../classfile/types.ts";
import { type MethodPattern, parseMethodPattern } from "../../profile/settings.ts";
import type { GraphNode, ProfileSettings } from "../../protocol/index.ts";
import { classMatcher, type JavaClass, type JavaMethod } from "../api/index.ts";
import { isLibraryClass, isLibraryName } from "../support/library.ts";
import { mainAmong } from "../support/main-method.ts";

export type Role = GraphNode["role"];

export interface Chosen {
  readonly role: "root" | "marker";
  /** By its own name, so the switches for getters and empty methods do not apply. */
  readonly isNamed: boolean;
}

export function isJdkClass(type: JavaClass): boolean {
  return isLibraryClass(type) || type.loader.name === "platform";
}

/** For the method of a frame, which may be obsolete. */
export function currentOf(method: JavaMethod): JavaMethod {
  return (method.isObsolete && method.declaringClass.methods.find(({ id }) => id === method.id)) || method;
}

/** Which classes the settings include, and which methods they make roots and markers. */
export class Selection {
  /** Every thread is measured from its first included method. */
  readonly isRootless: boolean;
  private readonly settings: ProfileSettings;
  /** Markers first: a method that is both is a marker. */
  private readonly patterns: readonly (MethodPattern & Pick<Chosen, "role">)[];
  private readonly matched = new Set<string>();
  private readonly isIncluded: (name: string) => boolean;
  private readonly isExcluded: (name: string) => boolean;

  constructor(settings: ProfileSettings) {
    this.settings = settings;
    this.patterns = [
      ...settings.markers.map((text) => ({ ...parseMethodPattern(text), role: "marker" as const })),
      ...settings.roots.map((text) => ({ ...parseMethodPattern(text), role: "root" as const })),
    ];
    this.isRootless = settings.roots.length === 0 && (settings.scheme === "total" || settings.scheme === "sample");
    this.isIncluded = classMatcher(settings.include);
    this.isExcluded = classMatcher(settings.exclude);
  }

  /** For a class that may not be loaded. */
  includesName(name: string, isJdk = isLibraryName(name)): boolean {
    return (this.settings.include.length > 0 ? this.isIncluded(name) : !isJdk) && !this.isExcluded(name);
  }

  includes(type: JavaClass): boolean {
    return !type.isHidden && this.includesName(type.name, isJdkClass(type));
  }

  /** The class's roots and markers. They need not be included, but a wildcard leaves out what is excluded. */
  chosenIn(type: JavaClass): Map<JavaMethod, Chosen> {
    const chosen = new Map<JavaMethod, Chosen>();
    if (type.isHidden) return chosen;
    if (this.patterns.length === 0 && !this.isRootless && (this.includes(type) || !isJdkClass(type))) {
      for (const method of mainAmong(type.methods)) chosen.set(method, { role: "root", isNamed: true });
    }
    for (const { text, role, isWildcard, matchesClass, matchesMethod } of this.patterns) {
      if (!matchesClass(type.name) || (isWildcard && this.isExcluded(type.name))) continue;
      for (const method of type.methods) {
        const { name, descriptor, modifiers } = method;
        if (!matchesMethod(name, descriptor)) continue;
        if ((modifiers & Access.ABSTRACT) === 0) this.matched.add(text);
        const known = chosen.get(method);
        chosen.set(method, { role: known?.role ?? role, isNamed: !isWildcard || known?.isNamed === true });
      }
    }
    return chosen;
  }

  get unmatched(): string[] {
    return [...this.settings.roots, ...this.settings.markers].filter((text) => !this.matched.has(text));
  }
}
