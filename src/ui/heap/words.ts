/** What the Heap panel calls things. Each space has a letter and each collection a sign, beside its colour. */
import type { Collection, GcRoot, HeapStatus, SpaceUse } from "../../protocol/index.ts";

/** From the bottom of the chart up. */
export const SPACES: Record<keyof SpaceUse, { title: string; letter: string; meaning: string }> = {
  humongous: { title: "Humongous", letter: "H", meaning: "Objects of over half a region, which never move" },
  old: { title: "Old", letter: "O", meaning: "Objects that have outlived young collections" },
  survivor: { title: "Survivor", letter: "S", meaning: "Objects that have lived through one collection" },
  eden: { title: "Eden", letter: "E", meaning: "New objects" },
};

export const SPACE_NAMES = Object.keys(SPACES) as (keyof SpaceUse)[];

/** The more telling last: where two marks fall together, the later kind is drawn. */
export const PAUSES = {
  young: { title: "Young", sign: "▾" },
  mixed: { title: "Mixed", sign: "◇" },
  remark: { title: "Remark", sign: "◁" },
  start: { title: "Start of marking", sign: "▷" },
  full: { title: "Full", sign: "■" },
};

export const pauseOf = ({ kind, startsMarking }: Collection): keyof typeof PAUSES => (startsMarking ? "start" : kind);

export const PHASES: Record<Exclude<HeapStatus["phase"], "idle">, { title: string; meaning: string }> = {
  marking: { title: "Marking", meaning: "Finds the live old objects, in steps between the program's" },
  remembering: { title: "Remembering", meaning: "Finds the references into the emptiest old regions" },
  evacuating: { title: "Evacuating", meaning: "Each young collection also empties a few old regions" },
};

export const ROOTS: Record<GcRoot["kind"], string> = {
  static: "static",
  frame: "local",
  thread: "thread",
  monitor: "lock",
  class: "class",
  vm: "VM",
};
