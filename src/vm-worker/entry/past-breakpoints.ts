import type { Breakpoint } from "../../protocol/index.ts";
import type { Swap } from "./machine.ts";

/** Their lines are in the log already, their hits counted, and a thread that stood alone would change the schedule. */
export function forThePast(breakpoints: readonly Breakpoint[]): Breakpoint[] {
  return breakpoints.map(({ hitCount: _hitCount, suspend: _suspend, ...rest }) =>
    rest.log === undefined ? rest : { ...rest, condition: "false" },
  );
}

/** From the sources after `from` of the swaps to those after `to` of them. One on a line that is not there is left out. */
export function acrossSwaps(
  breakpoints: readonly Breakpoint[],
  swaps: readonly Swap[],
  from: number,
  to: number,
): Breakpoint[] {
  const between = from < to ? swaps.slice(from, to) : swaps.slice(to, from).reverse();
  return breakpoints.flatMap((breakpoint): Breakpoint[] => {
    if (!("line" in breakpoint) || breakpoint.attached) return [breakpoint];
    let { line } = breakpoint;
    for (const { command } of between) {
      const moved: number[] | undefined = command.movedLines[breakpoint.path];
      // A line that was deleted has moved to the one that followed it.
      if (moved) line = from < to ? (moved[line] ?? -1) : moved.lastIndexOf(line);
    }
    return line > 0 ? [{ ...breakpoint, line }] : [];
  });
}
