import { Access } from "../../../classfile/types.ts";
import type { JavaValue } from "../../api/index.ts";
import { contentsOf } from "../../support/contents.ts";
import { asObject, read } from "../../support/fields.ts";

const SAMPLE = 20;
const MAX_DEPTH = 2;

/**
 * A class file has no generic type for a lambda's parameter, so `entry.getValue() > 3` would not compile. This reads
 * the type arguments off the value. It names only final classes and the JDK's collections, so that they stay true.
 */
export function guessSignature(descriptor: string, value: JavaValue, depth = 0): string | undefined {
  const object = asObject(value);
  if (!object || !descriptor.startsWith("Ljava/util/")) return undefined;
  const contents = contentsOf(object);
  const items = contents?.slice(0, SAMPLE) ?? [];
  let columns: JavaValue[][];
  if (descriptor === "Ljava/util/Map$Entry;")
    columns = [[read(object, "key")], [read(object, "value") ?? read(object, "val")]];
  else if (descriptor === "Ljava/util/Optional;") columns = [[read(object, "value")]];
  else if (!contents) return undefined;
  else if (descriptor.endsWith("Map;"))
    columns = [items.map(({ key }) => key ?? null), items.map((item) => item.value)];
  else if (contents.kind === "collection") columns = [items.map((item) => item.value)];
  else return undefined;
  return `${descriptor.slice(0, -1)}<${columns.map((column) => commonType(column, depth)).join("")}>;`;
}

function commonType(values: readonly JavaValue[], depth: number): string {
  const types = new Set(
    values.flatMap((value) => {
      const object = asObject(value);
      if (!object) return [];
      const { signature, modifiers, isHidden } = object.class;
      const kind = object.class.isBoot ? contentsOf(object)?.kind : undefined;
      if (kind !== "map" && kind !== "collection") return [modifiers & Access.FINAL && !isHidden ? signature : ""];
      const family = kind === "map" ? "Map" : (/List|Set/.exec(signature)?.[0] ?? "Collection");
      return [(depth < MAX_DEPTH && guessSignature(`Ljava/util/${family};`, object, depth + 1)) || ""];
    }),
  );
  return (types.size === 1 && [...types][0]) || "Ljava/lang/Object;";
}
