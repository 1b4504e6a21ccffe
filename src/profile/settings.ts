import type { ProfileSettings } from "../protocol/index.ts";

export const DEFAULT_SETTINGS: ProfileSettings = {
  roots: [],
  markers: [],
  scheme: "lazy",
  timing: "exact",
  include: [],
  exclude: [],
  getters: false,
  empty: false,
  reflection: true,
  spawned: false,
  servlets: false,
  points: [],
};

/** A root or a marker. */
export interface MethodPattern {
  readonly text: string;
  /** It names no method of its own. */
  readonly isWildcard: boolean;
  matchesClass(binaryName: string): boolean;
  matchesMethod(name: string, descriptor: string): boolean;
}

export interface Point {
  readonly text: string;
  readonly kind: "stopwatch" | "snapshot" | "reset";
  readonly className: string;
  readonly firstLine: number;
  readonly lastLine: number;
}

const NAME = String.raw`[^\s.*/;()[:]+`;
const QUALIFIED = `${NAME}(?:\\.${NAME})*`;
const TYPE = String.raw`\[*(?:[ZBCSIJFD]|L[^;.]+;)`;
const WILDCARD = new RegExp(`^(?:(${QUALIFIED})\\.)?(\\*\\*?)$`);
const METHOD = new RegExp(`^(${QUALIFIED})\\.(${NAME})(?::?(\\((?:${TYPE})*\\)(?:V|${TYPE})))?$`);
const POINT = new RegExp(`^(stopwatch|snapshot|reset):(${QUALIFIED}):(\\d+)(?:-(\\d+))?$`);
const CLASS_PATTERN = /^[^\s*/;]*\*?$/;

/** Only the program can tell whether `shop.*` means a class or a package, so it stands for both. */
export function parseMethodPattern(text: string): MethodPattern {
  const [, scope = "", stars] = WILDCARD.exec(text) ?? [];
  if (stars) {
    const prefix = scope && `${scope}.`;
    const matchesClass = (name: string): boolean =>
      name === scope || (name.startsWith(prefix) && (stars === "**" || !name.includes(".", prefix.length)));
    return { text, isWildcard: true, matchesClass, matchesMethod: () => true };
  }
  const [, className, method, wanted] = METHOD.exec(text) ?? [];
  if (method === undefined) {
    const forms = "CLASS.METHOD, the same with a descriptor such as (I)V, CLASS.*, PACKAGE.* or PACKAGE.**";
    throw new Error(`"${text}" names no methods. The forms: ${forms}.`);
  }
  return {
    text,
    isWildcard: false,
    matchesClass: (name) => name === className,
    matchesMethod: (name, descriptor) => name === method && (wanted === undefined || descriptor === wanted),
  };
}

export function parsePoint(text: string): Point {
  const [, kind, className, first, last] = POINT.exec(text) ?? [];
  if (kind === undefined || (kind === "stopwatch") !== (last !== undefined)) {
    const forms = "stopwatch:CLASS:LINE-LINE, snapshot:CLASS:LINE or reset:CLASS:LINE";
    throw new Error(`"${text}" is no profiling point. The forms: ${forms}.`);
  }
  const [firstLine, lastLine] = [Number(first), Number(last ?? first)];
  if (lastLine < firstLine) throw new Error(`"${text}" ends before it starts.`);
  return { text, kind: kind as Point["kind"], className, firstLine, lastLine };
}

/** Throws an error that names the first thing that is wrong. */
export function checkSettings({ roots, markers, include, exclude, points }: ProfileSettings): void {
  for (const text of [...roots, ...markers]) parseMethodPattern(text);
  for (const text of points) parsePoint(text);
  for (const text of [...include, ...exclude]) {
    if (text === "" || !CLASS_PATTERN.test(text))
      throw new Error(`"${text}" is no class pattern: a name such as shop.Cart, or a prefix such as shop.*.`);
  }
}
