import type { Problem } from "./wire.ts";

export interface LibraryFeature {
  readonly name: string;
  readonly release: number;
  readonly instead?: string;
}

const LISTS = "List|ArrayList|Vector|Stack|CopyOnWriteArrayList";
const ORDERED_SETS = "LinkedHashSet|TreeSet|SortedSet|NavigableSet";
const SORTED_MAPS = "TreeMap|SortedMap|NavigableMap";
const PLATFORM_THREADS = "Use new Thread(…) or Executors.newCachedThreadPool().";

/** Owners, their methods, the release that added them, and what to write on 17. */
const METHODS: readonly [string, string, number, string?][] = [
  [LISTS, "getFirst", 21, "Use get(0)."],
  [LISTS, "getLast", 21, "Use get(size() - 1)."],
  [LISTS, "addFirst", 21, "Use add(0, element)."],
  [LISTS, "addLast", 21, "Use add(element)."],
  [LISTS, "removeFirst", 21, "Use remove(0)."],
  [LISTS, "removeLast", 21, "Use remove(size() - 1)."],
  [ORDERED_SETS, "(?:get|add|remove)(?:First|Last)", 21],
  [`${LISTS}|${ORDERED_SETS}|${SORTED_MAPS}|LinkedHashMap|LinkedList|Deque|ArrayDeque`, "reversed", 21],
  [`${SORTED_MAPS}|LinkedHashMap`, "putFirst|putLast|sequenced(?:KeySet|Values|EntrySet)", 21],
  ["LinkedHashMap|SortedMap", "firstEntry|lastEntry|pollFirstEntry|pollLastEntry", 21],
  ["Collections", "unmodifiableSequenced\\w+|newSequencedSetFromMap", 21],
  ["(?:Linked|Weak)?Hash(?:Map|Set)", "new(?:Linked|Weak)?Hash(?:Map|Set)", 19, "Use the constructor."],
  ["Thread", "ofVirtual|ofPlatform|startVirtualThread|isVirtual", 21, PLATFORM_THREADS],
  ["Executors", "newVirtualThreadPerTaskExecutor|newThreadPerTaskExecutor", 21, PLATFORM_THREADS],
  ["Thread", "threadId", 19, "Use getId()."],
  ["(?:Scheduled)?ExecutorService|ForkJoinPool|ThreadPoolExecutor", "close", 19, "Use shutdown()."],
  ["Future|CompletableFuture|FutureTask", "resultNow|exceptionNow|state", 19],
  ["(?:Strict)?Math", "clamp", 21, "Use Math.max(min, Math.min(max, value))."],
  ["(?:Strict)?Math", "TAU", 19, "Use 2 * Math.PI."],
  ["(?:Strict)?Math", "ceilDiv|ceilMod|ceilDivExact|divideExact|floorDivExact|unsignedMultiplyHigh", 18],
  ["(?:Strict)?Math", "powExact|unsignedPowExact|unsignedMultiplyExact", 25],
  ["StringBuilder|StringBuffer", "repeat", 21, "Use append(text.repeat(count))."],
  ["String|Pattern", "splitWithDelimiters", 21],
  ["Character", "isEmoji\\w*|isExtendedPictographic", 21],
  ["Locale", "of", 19, "Use new Locale(…)."],
  ["Duration", "isPositive", 18],
  ["BigInteger", "parallelMultiply", 19, "Use multiply(…)."],
  ["Reader|BufferedReader", "readAllLines|readAllAsString", 25],
  ["Stream", "gather", 24],
];

/** Classes and packages. */
const NAMES: readonly [string, number, string?][] = [
  ["IO", 25, "Use System.out.println(…), and a Scanner on System.in."],
  ["Sequenced(?:Collection|Set|Map)|MatchException", 21],
  ["Gatherers?|java\\.lang\\.classfile", 24],
  ["ScopedValue", 25],
  ["java\\.lang\\.foreign|MemorySegment|ListFormat", 22],
];

const matches = (pattern: string, text: string): boolean => new RegExp(`^(?:${pattern})$`).test(text);

/** The part of a later class library that the problem complains of, going by javac's English message. */
export function newerLibraryFeature({ code, message }: Problem): LibraryFeature | undefined {
  if (/try-with-resources[\s\S]*(?:ExecutorService|ForkJoinPool|ThreadPoolExecutor) cannot/.test(message)) {
    return { name: "An executor in try-with-resources", release: 19, instead: "Call shutdown() in a finally block." };
  }
  if (!/^compiler\.err\.(?:cant\.resolve|doesnt\.exist|invalid\.mref)/.test(code)) return undefined;

  const [, kind, symbol] = /(?:symbol:\s+(\w+)|^package) (?:<.*?>)?([\w$.]+)/.exec(message) ?? [];
  if (symbol === undefined) return undefined;
  const owner = /location:\s+(?:.* of type|class|interface) (?:\w+\.)*([\w$]+)/.exec(message)?.[1];
  for (const [owners, members, release, instead] of METHODS) {
    if (!matches(members, symbol)) continue;
    // javac names no owner for a method reference, so then only a name that is the library's alone can count.
    if (owner === undefined ? /[A-Z]/.test(symbol) : matches(owners, owner)) {
      return { name: `${owner ? `${owner}.` : ""}${symbol}${kind === "method" ? "()" : ""}`, release, instead };
    }
  }
  const named = NAMES.find(([names]) => matches(names, symbol));
  return named && { name: symbol === "IO" ? "java.lang.IO" : symbol, release: named[1], instead: named[2] };
}
