import type { CompiledCallSite } from "../../protocol/index.ts";
import type { Row } from "../components/row-navigation.ts";

export interface CallRow extends CompiledCallSite, Row {}

/** The inlining tree's rows. A call starts unfolded where it leads on to one of the user's own methods. */
export function callRows(
  calls: CompiledCallSite[],
  isOwn: (method: number) => boolean,
  toggled: ReadonlyMap<string, boolean>,
): CallRow[] {
  const rows: CallRow[] = [];
  for (let index = 0; index < calls.length; ) {
    const call = calls[index];
    let end = index + 1;
    while (calls[end]?.depth > call.depth) end++;
    const key = `${index}`;
    const leadsToOwn = calls.slice(index, end).some(({ callee }) => isOwn(callee));
    const expanded = end > index + 1 ? (toggled.get(key) ?? leadsToOwn) : undefined;
    rows.push({ ...call, key, level: call.depth + 1, expanded });
    index = expanded ? index + 1 : end;
  }
  return rows;
}
