import { Access } from "../../classfile/types.ts";
import type { Environment, JavaMethod, JavaThread } from "../api/index.ts";
import { type Chosen, currentOf, type Selection } from "./selection.ts";
import type { Tally } from "./tally.ts";

type Kind = "root" | "included" | "excluded";

/** For `scheme=sample`: the part of a stack that the settings measure. */
export class StackSamples {
  /** Started under a root. */
  readonly spawned = new WeakSet<JavaThread>();
  private readonly env: Environment;
  private readonly selection: Selection;
  private readonly chosen: ReadonlyMap<JavaMethod, Chosen>;
  private readonly tally: Tally;
  /** By method id. */
  private readonly kinds = new Map<number, Kind>();

  constructor(env: Environment, selection: Selection, chosen: ReadonlyMap<JavaMethod, Chosen>, tally: Tally) {
    this.env = env;
    this.selection = selection;
    this.chosen = chosen;
    this.tally = tally;
  }

  /** Method ids, outermost first. Empty under no root. */
  of(thread: JavaThread): number[] {
    const ids: number[] = [];
    let isUnderRoot = this.selection.isRootless || this.spawned.has(thread);
    for (const { method } of this.env.getStackTrace(thread).reverse()) {
      const kind = this.kinds.get(method.id) ?? this.classify(method);
      isUnderRoot ||= kind === "root";
      if (isUnderRoot && kind !== "excluded") ids.push(method.id);
    }
    return ids;
  }

  private classify(running: JavaMethod): Kind {
    const type = running.declaringClass;
    const method = currentOf(running);
    const role = this.chosen.get(method)?.role;
    const isShown = (method.modifiers & Access.BRIDGE) === 0 && !method.isHidden;
    const kind = !isShown ? "excluded" : role ? "root" : this.selection.includes(type) ? "included" : "excluded";
    if (kind !== "excluded") this.tally.register(method, role === "marker");
    this.kinds.set(method.id, kind);
    return kind;
  }
}
