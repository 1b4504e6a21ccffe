import type { NativeTable } from "../../natives/native.ts";

/** The natives of `table` that have these names, each of which has gained a `0`. */
export function withZero(table: NativeTable, ...names: string[]): NativeTable {
  const entries = Object.entries(table.functions)
    .filter(([declaration]) =>
      names.includes(declaration.slice(declaration.indexOf(" ") + 1, declaration.indexOf("("))),
    )
    .map(([declaration, native]) => [declaration.replace("(", "0("), native]);
  return { ...table, functions: Object.fromEntries(entries) };
}

/** The natives of `table`, which another class now declares. */
export function movedTo(className: string, table: NativeTable): NativeTable {
  return { ...table, className };
}
