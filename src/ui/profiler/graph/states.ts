import { Ban, Bookmark, CircleCheck, CircleDashed, Crosshair, Hourglass, type LucideIcon } from "lucide-react";
import type { GraphNode } from "../../../protocol/index.ts";
import { SKIP_REASONS } from "../methods.ts";

export type Look = "root" | "marker" | GraphNode["state"];

/** Each has an icon and a border of its own, as well as a colour. */
export const LOOKS: Record<Look, { icon: LucideIcon; meaning: string }> = {
  root: { icon: Crosshair, meaning: "Measuring starts here." },
  marker: { icon: Bookmark, meaning: "Its time is also shown apart." },
  instrumented: { icon: CircleCheck, meaning: "It has probes." },
  pending: { icon: Hourglass, meaning: "It has probes. What it calls is revealed when it first runs." },
  placeholder: { icon: CircleDashed, meaning: "Its class is not loaded yet." },
  skipped: { icon: Ban, meaning: "It has no probes." },
};

export const lookOf = ({ role, state }: GraphNode): Look => (role === "method" ? state : role);

/** `root, pending` or `skipped: getter`. */
export function statusOf({ role, state, reason }: GraphNode): string {
  return `${role === "method" ? "" : `${role}, `}${state}${reason ? `: ${reason}` : ""}`;
}

export const explain = ({ state, reason }: GraphNode): string => (reason ? SKIP_REASONS[reason] : LOOKS[state].meaning);
