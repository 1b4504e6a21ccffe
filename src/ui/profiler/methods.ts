import type { MethodName, Profile, SkipReason } from "../../protocol/index.ts";
import { withoutPackage } from "../format.ts";

/** Names a method in every view and every profile. As a root, it means that one overload. */
export function methodKey(name: MethodName): string {
  return `${name.class}.${name.method}${name.descriptor}`;
}

/** `Cart.total`. */
export function shortName(name: MethodName): string {
  return `${withoutPackage(name.class)}.${name.method}`;
}

/** What a node of a tree stands for. A thread or a servlet's path has no method. */
export interface TreeFrame {
  key: string;
  label: string;
  method?: MethodName & { library: boolean };
}

export function frameOf({ methods, labels }: Profile, frame: number): TreeFrame {
  if (frame >= 0) return { key: methodKey(methods[frame]), label: shortName(methods[frame]), method: methods[frame] };
  const { kind, name } = labels[~frame];
  return { key: `${kind} ${name}`, label: kind === "thread" ? `Thread ${name}` : name };
}

export const SKIP_REASONS: Record<SkipReason, string> = {
  getter: "It only reads a field. The options can count getters too.",
  setter: "It only writes a field. The options can count setters too.",
  empty: "It only returns. The options can count empty methods too.",
  bridge: "It is javac's bridge to another method, which is counted in its place.",
  native: "It is native, so it has no bytecode. Its time goes to its caller.",
  abstract: "It is abstract. The methods that implement it are counted.",
  "too large": "With probes it would pass the 64 KiB limit on a method's code. Its time goes to its caller.",
  "not found": "Its class has loaded, and has no such method.",
  inherited: "Its class inherits it, so it is counted under the class that declares it, if that is included.",
  excluded: "Its class is not included. Its time goes to its caller.",
};
