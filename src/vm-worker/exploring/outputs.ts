// Whether two runs' outputs differ in a way that is worth an alarm.

import { Tag } from "../../classfile/constant-pool.ts";
import type { Failure, SearchSettings } from "../../protocol/index.ts";
import { isOfProgram } from "../steering/points.ts";
import type { Vm } from "../vm.ts";
import type { Printed } from "./sandbox.ts";

/** What differs among correct runs: durations, times of day, identity hashes, and which thread of a pool ran a task. */
const INCIDENTAL =
  /\d[\d.,]*\s*([mnµμu]?s|secs?|(milli|micro|nano)?seconds?|millis|nanos)\b|\d\d:\d\d:\d\d[.,\d]*|(?<=\w)@[0-9a-f]{1,8}\b|(?<=[Tt]hread-|worker-)\d+|(?<=\b[Tt]ime: )[\d.,]+/g;
const WORD = /(?<![\p{L}\p{N}])-?\p{N}+(\.\p{N}+)?|[\p{L}\p{N}]+|[^\s\p{P}]/gu;
const CHANCE =
  /^java\/(lang\/(Math\.random|System\.(nanoTime|currentTimeMillis))\(|time\/\w+\.now\(|util\/(UUID\.random|concurrent\/ThreadLocalRandom|(Random|Date)\.<init>\(\)|Collections\.shuffle)|security\/SecureRandom)/;
const MOST_LINES = 8;
const LONGEST_LINE = 200;

export interface Output {
  readonly printed: readonly Printed[];
  /** The variable of a data race in the run. */
  readonly race: string | undefined;
  /** The program reads the clock or draws unseeded random numbers, so its results may well vary. */
  readonly usesChance: () => boolean;
}

export function usesChance({ classes }: Vm): () => boolean {
  const pools = classes.loaded().flatMap((type) => (!type.isBoot && isOfProgram(type) ? [type.constantPool] : []));
  return () =>
    pools.some((pool) => {
      for (let index = 1; index < pool.count; index++) {
        const member = pool.tag(index) === Tag.Methodref ? pool.member(index) : undefined;
        if (member && CHANCE.test(`${member.className}.${member.name}${member.descriptor}`)) return true;
      }
      return false;
    });
}

const textOf = (printed: readonly Printed[]): string => printed.map(({ text }) => text).join("");

/** A thread's own name is left out, since which one gets a job is no result. */
function wordsOf(printed: readonly Printed[]): string[] {
  const byThread = new Map<string, string>();
  for (const { by, text } of printed) byThread.set(by, (byThread.get(by) ?? "") + text);
  return [...byThread].flatMap(([name, text]) => {
    const own = new RegExp(`(?<!\\w)${name.replace(/\W/g, "\\$&")}(?!\\w)`, "g");
    return text.replace(own, "").replace(INCIDENTAL, "").match(WORD) ?? [];
  });
}

/** The items that are left when each of `others` has struck out one that equals it. */
function without(items: readonly string[], others: readonly string[], key = (item: string): string => item): string[] {
  const counts = new Map<string, number>();
  for (const each of others.map(key)) counts.set(each, (counts.get(each) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(key(item)) ?? 0;
    counts.set(key(item), count - 1);
    return count <= 0;
  });
}

/** Whether one run has words, among those that `counts`, that the other lacks among those that `matches`. */
function differ(first: Output, second: Output, counts: (each: Printed) => boolean, matches = counts): boolean {
  const lacks = (a: Output, b: Output): boolean =>
    without(wordsOf(a.printed.filter(counts)), wordsOf(b.printed.filter(matches))).length > 0;
  return lacks(first, second) || lacks(second, first);
}

/** `results` is the stronger evidence. `varies` is no failure. */
export function compareOutputs(
  usual: Output,
  other: Output,
  rule: SearchSettings["compare"],
): "same" | "varies" | "differs" | "results" {
  if (rule === "none" || textOf(usual.printed) === textOf(other.printed)) return "same";
  if (rule === "exact") return "differs";
  if (!differ(usual, other, () => true)) return "same";
  if (rule === "words") return "differs";
  const resultsDiffer = differ(
    usual,
    other,
    ({ isResult }) => isResult,
    ({ isMain }) => isMain,
  );
  if (resultsDiffer && (other.race !== undefined || !other.usesChance())) return "results";
  return other.race === undefined ? "varies" : "differs";
}

export function differingLines(usual: Output, failing: Output): NonNullable<Failure["lines"]> {
  const [first, second] = [usual, failing].map(({ printed }) =>
    textOf(printed)
      .replace(/\r?\n$/, "")
      .split(/\r?\n/),
  );
  const key = (line: string): string => line.replace(INCIDENTAL, "");
  const only = [without(first, second, key), without(second, first, key)];
  // Then it is their order.
  const start = first.findIndex((line, index) => line !== second[index]);
  const shown =
    only.flat().length > 0
      ? only.map((lines) => lines.slice(-MOST_LINES))
      : [first, second].map((lines) => lines.slice(start, start + MOST_LINES));
  const [a, b] = shown.map((lines) =>
    lines.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)),
  );
  return { usual: a, failing: b };
}
