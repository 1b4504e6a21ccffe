import type { ReactNode } from "react";
import { CodeLink } from "../components/CodeLink.tsx";
import { withoutPackage } from "../format.ts";
import type { NameTable } from "../workers/name-table.ts";

/** `Cart.total`, or with a line `Cart.total:12`. */
export function placeText(names: NameTable, method: number, line = -1, qualified = false): string {
  const place = names.place(method, line);
  if (!place) return "";
  const type = qualified ? place.className : withoutPackage(place.className).replace(/\/0x\w+$/, "");
  return `${type}.${place.methodName}${place.line ? `:${place.line}` : ""}`;
}

export function PlaceLink({
  names,
  method,
  line = -1,
}: {
  names: NameTable;
  method: number;
  line?: number;
}): ReactNode {
  const place = names.place(method, line);
  return (
    place && (
      <CodeLink {...place} descriptor={names.methods.get(method)?.descriptor}>
        {placeText(names, method, line)}
      </CodeLink>
    )
  );
}
