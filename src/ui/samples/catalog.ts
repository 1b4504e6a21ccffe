import { DEFAULT_SETTINGS } from "../../profile/settings.ts";
import type { ProfileSettings, ReleaseNeed, Watching } from "../../protocol/index.ts";
import type { BottomTab } from "../store/shell.ts";
import type { Files, Manifest, StoredBreakpoint, Workspace } from "../workspace/format.ts";
import { newWorkspace } from "../workspace/manifest.ts";
import { isSource } from "../workspace/paths.ts";

export interface Sample {
  /** Its folder here, and that of its classes under `samples/` in the built site. */
  id: string;
  title: string;
  summary: string;
  mainClass: string;
  /** Named by their code, so that they keep their place when a sample is edited. */
  breakpoints: [path: string, code: string, options?: Partial<StoredBreakpoint>][];
  debugging?: Pick<Manifest, "otherBreakpoints" | "watches">;
  /** The tab that shows it at its best, where that is not Console. */
  tab?: BottomTab;
  /** For one that Java 17 cannot compile. */
  need?: ReleaseNeed;
  vmOptions?: string;
  watching?: Watching;
  profiling?: ProfileSettings;
}

export const SAMPLES: Sample[] = [
  {
    id: "cart",
    title: "Shopping cart",
    summary: "Objects, a record and a list, in Variables",
    mainClass: "Checkout",
    breakpoints: [["Cart.java", "sum += price;"]],
  },
  {
    id: "links",
    title: "Linked list",
    summary: "Boxes and arrows that move as it plays",
    mainClass: "Links",
    breakpoints: [["Links.java", "Node done = null;"]],
    tab: "diagram",
  },
  {
    id: "ledger",
    title: "Missing money",
    summary: "Four kinds of breakpoint, and a watch",
    mainClass: "Ledger",
    breakpoints: [
      ["Ledger.java", ".filter(", { lambda: 1, condition: "p.amount == 0" }],
      ["Ledger.java", "balances.put(", { log: "{payment.from} pays {amount} to {payment.to}" }],
    ],
    debugging: {
      otherBreakpoints: [
        { kind: "field", className: "Ledger", fieldName: "lost", access: false, modification: true, enabled: true },
        { kind: "exception", className: "", caught: false, uncaught: true, enabled: true },
      ],
      watches: ["balances"],
    },
  },
  {
    id: "parcels",
    title: "Vanished parcel",
    summary: "Back from an exception to its cause",
    mainClass: "Depot",
    breakpoints: [],
    debugging: {
      otherBreakpoints: [{ kind: "exception", className: "", caught: false, uncaught: true, enabled: true }],
    },
    tab: "timeline",
  },
  {
    id: "deadlock",
    title: "Philosophers",
    summary: "Three threads, and their deadlock's cycle",
    mainClass: "Philosophers",
    breakpoints: [["Philosophers.java", "synchronized (right)", { log: "{name} reaches for fork {right.number}" }]],
  },
  {
    id: "queens",
    title: "Six queens",
    summary: "Recursion that backtracks, on the stack",
    mainClass: "Queens",
    breakpoints: [["Queens.java", "deadEnds++;"]],
  },
  {
    id: "puzzlers",
    title: "Puzzlers",
    summary: "Surprises that the bytecode explains",
    mainClass: "Puzzlers",
    breakpoints: [
      ["Puzzlers.java", "i = i++;"],
      ["Puzzlers.java", "return result;"],
      ["Puzzlers.java", "return hours *"],
    ],
  },
  {
    id: "race",
    title: "Lost updates",
    summary: "Two threads race, with and without a lock",
    mainClass: "Race",
    breakpoints: [["Race.java", "holds the lock"]],
  },
  {
    id: "tickets",
    title: "Last ticket",
    summary: "A rare race, and the schedule that shows it",
    mainClass: "BoxOffice",
    breakpoints: [["BoxOffice.java", "throw new IllegalStateException"]],
    tab: "races",
  },
  {
    id: "words",
    title: "Word count",
    summary: "Streams and lambdas that read and write files",
    mainClass: "Words",
    breakpoints: [["Words.java", "word.toLowerCase()"]],
  },
  {
    id: "calculator",
    title: "Calculator",
    summary: "Console input, a parser and stack traces",
    mainClass: "Calculator",
    breakpoints: [["Calculator.java", "tree.value()"]],
  },
  {
    id: "unwinding",
    title: "Unwinding",
    summary: "Calls that end by value and by exception",
    mainClass: "Unwinding",
    breakpoints: [["Unwinding.java", "return 1000;"]],
    tab: "framePops",
  },
  {
    id: "primes",
    title: "Twin primes",
    summary: "A long run, for events and stress levels",
    mainClass: "Primes",
    breakpoints: [],
    tab: "events",
    watching: { events: [], logLibrary: false, stress: { level: 1, hotswap: 0, tested: "" } },
  },
  {
    id: "loading",
    title: "Class loading",
    summary: "Lazy loads, two loaders and a missing class",
    mainClass: "Loading",
    breakpoints: [],
    tab: "classes",
  },
  {
    id: "spelling",
    title: "Slow spell check",
    summary: "A hot method to find, fix and compare",
    mainClass: "Spelling",
    breakpoints: [],
    tab: "profiler",
    profiling: { ...DEFAULT_SETTINGS, roots: ["Checker.check"] },
  },
  {
    id: "shapes",
    title: "Hot shapes",
    summary: "Tiers, inlining and a deoptimization",
    mainClass: "Shapes",
    breakpoints: [],
    tab: "compiler",
  },
  {
    id: "leak",
    title: "Leaking server",
    summary: "Regions, collections and a leak to track down",
    mainClass: "Server",
    breakpoints: [],
    tab: "heap",
    vmOptions: "-Xmx48m -Xmn6m",
  },
  {
    id: "savings",
    title: "Savings account",
    summary: "Two bugs to fix while it runs, by HotSwap",
    mainClass: "Savings",
    breakpoints: [],
  },
];

const texts = import.meta.glob<string>("./*/*.{java,txt}", { query: "?raw", import: "default", eager: true });

function filesOf({ id }: Sample): Map<string, string> {
  const folder = `./${id}/`;
  const own = Object.entries(texts).filter(([path]) => path.startsWith(folder));
  return new Map(own.map(([path, text]) => [path.slice(folder.length), text]));
}

export function sampleWorkspace(sample: Sample): Workspace {
  const files = filesOf(sample);
  const { manifest } = newWorkspace(sample.title, files);
  const breakpoints = sample.breakpoints.map(([path, code, options]) => {
    const lines = files.get(path)?.split("\n") ?? [];
    return { path, line: lines.findIndex((line) => line.includes(code)) + 1, enabled: true, ...options };
  });
  const { debugging, watching, profiling, need, vmOptions = "" } = sample;
  const run = { ...manifest.run, vmOptions };
  return { files, manifest: { ...manifest, ...debugging, run, need, breakpoints, watching, profiling } };
}

/** The sample whose sources are exactly these, so that its shipped classes can stand in for a compile. */
export function sampleWithCode(code: Files): Sample | undefined {
  return SAMPLES.find((sample) => {
    const sources = [...filesOf(sample)].filter(([path]) => isSource(path));
    return sources.length === code.size && sources.every(([path, text]) => code.get(path) === text);
  });
}
