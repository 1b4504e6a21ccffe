import { lineAt } from "../../classfile/attributes.ts";
import type { Environment, Location } from "../api/index.ts";

/** Needs `canGetLineNumbers`. */
export function lineOf(env: Environment, { method, bci }: Location): number | undefined {
  const line = bci < 0 ? -1 : lineAt(env.getLineNumberTable(method), bci);
  return line < 0 ? undefined : line;
}
