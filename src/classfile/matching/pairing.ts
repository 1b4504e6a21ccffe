/** A lambda or a local class: something that javac names by a number, which an edit elsewhere may change. */
export interface Piece {
  readonly name: string;
  /** What it implements. Pieces of different kinds never pair. */
  readonly kind: string;
  /** The name of the method that it was written in. Missing for one that an earlier version already lacked. */
  readonly place: string | undefined;
  /** The variable that it is assigned to. */
  readonly variable: string | undefined;
  /** The code around it. */
  readonly context: string;
  readonly content: string;
}

/** A variable says most about what a piece is for, then its content, and its rank among its like only breaks ties. */
const Weight = { variable: 4, sameContent: 1.5, content: 1, context: 0.4, place: 0.5, fit: 0.1, rank: 0.05 } as const;

type Traits = Piece & { readonly words: Set<string>; readonly nearby: Set<string>; readonly rank: number };

/** What `CodeText` says of nearly all code. */
const PLUMBING =
  /^(?:.?(?:load|store|return)\S*|ldc\S*|invoke\w+|dup\S*|pop2?|checkcast) (?:(?:Interface)?Method |String )?|java\/\w+\//gm;

/** Runs of three characters, so that a string that was retouched is still like the old one. */
function trigrams(code: string): Set<string> {
  const text = code.replace(PLUMBING, "").replace(/\s+/g, " ");
  return new Set(Array.from({ length: Math.max(1, text.length - 2) }, (_, at) => text.slice(at, at + 3)));
}

/** From 0 to 1. It counts for more that the old is still there than that nothing was added. */
function overlap(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const each of one) if (other.has(each)) shared++;
  return shared && (shared / one.size + shared / (one.size + other.size - shared)) / 2;
}

/** Leaves out what all the pieces of a kind have, such as a constructor's call of `super`. */
function withTraits(old: readonly Piece[], next: readonly Piece[]): Traits[][] {
  const traits = [old, next].map((pieces) =>
    pieces.map((piece, index) => ({
      ...piece,
      words: trigrams(piece.content),
      nearby: trigrams(piece.context),
      rank: pieces.slice(0, index).filter(({ kind, place }) => kind === piece.kind && place === piece.place).length,
    })),
  );
  for (const kind of new Set(next.map((piece) => piece.kind))) {
    const alike = traits.flat().filter((piece) => piece.kind === kind);
    for (const sets of [alike.map(({ words }) => words), alike.map(({ nearby }) => nearby)]) {
      const common = [...sets[0]].filter((each) => sets.every((set) => set.has(each)));
      for (const set of sets) for (const each of common) set.delete(each);
    }
  }
  return traits;
}

/** 0 where the two must not pair. */
function score(old: Traits, next: Traits): number {
  const samePlace = old.place === next.place;
  const sameContent = old.content === next.content;
  const bothNamed = old.variable !== undefined && next.variable !== undefined;
  const sameVariable = bothNamed && samePlace && old.variable === next.variable;
  if (old.kind !== next.kind || !(sameContent || sameVariable || (samePlace && !bothNamed))) return 0;
  return (
    Weight.variable * Number(sameVariable) +
    Weight.sameContent * Number(sameContent) +
    Weight.content * overlap(old.words, next.words) +
    Weight.context * overlap(old.nearby, next.nearby) +
    Weight.place * Number(samePlace) +
    Weight.rank / (1 + Math.abs(old.rank - next.rank))
  );
}

/**
 * The old name for each new piece that has one. Both lists are in the order of the source. `fits` tells whether an old
 * object could run the new code. Where it could not, the two still belong together, and so neither pairs with another.
 */
export function pairPieces(
  old: readonly Piece[],
  next: readonly Piece[],
  fits: (oldName: string, nextName: string) => boolean,
): Map<string, string> {
  const [olds, nexts] = withTraits(old, next);
  const candidates = nexts
    .flatMap((piece) => olds.map((each) => ({ from: piece.name, to: each.name, score: score(each, piece) })))
    .filter(({ score }) => score > 0)
    .map((each) => ({ ...each, fit: fits(each.to, each.from) }))
    .sort((left, right) => right.score - left.score + Weight.fit * (Number(right.fit) - Number(left.fit)));
  const pairs = new Map<string, string>();
  const [usedFrom, usedTo] = [new Set<string>(), new Set<string>()];
  for (const { from, to, fit } of candidates) {
    if (usedFrom.has(from) || usedTo.has(to)) continue;
    if (fit) pairs.set(from, to);
    usedFrom.add(from);
    usedTo.add(to);
  }
  return pairs;
}

/** `wanted` if it is free, or else the first name that `numbered` gives and is free. It is taken from then on. */
export function claimName(wanted: string, taken: Set<string>, numbered: (number: number) => string): string {
  let name = wanted;
  for (let number = 1; taken.has(name); number++) name = numbered(number);
  taken.add(name);
  return name;
}
