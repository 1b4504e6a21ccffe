import type { Variable } from "../../../protocol/index.ts";

interface Seen {
  readonly values: Map<string, string>;
  total: number;
}

/** Remembers what was shown during a pause, and so tells what has changed by the next. */
export class Changes {
  private before = new Map<string, Seen>();
  private now = new Map<string, Seen>();

  /** The program moves on. */
  advance(): void {
    this.before = this.now;
    this.now = new Map();
  }

  /** `owner` names the frame or object in a way that outlasts the pause. These are its variables from `start` on. */
  mark(owner: string, variables: Variable[], start = 0, total = variables.length): Variable[] {
    const seen = this.now.get(owner) ?? { values: new Map(), total };
    seen.total = total;
    this.now.set(owner, seen);
    const before = this.before.get(owner);
    for (const [index, variable] of variables.entries()) {
      const { kind, objectId, text, plain, size } = variable.value;
      // A field may hide another of its name.
      const key = `${variable.name} ${variable.role === "field" ? start + index : variable.key?.objectId}`;
      const print = plain === undefined ? `${objectId} ${size} ${text}` : `${kind} ${plain.length} ${text}`;
      seen.values.set(key, print);
      if (!before) continue;
      const old = before.values.get(key);
      const isNew =
        before.values.size >= before.total || (variable.role === "element" && start + index >= before.total);
      if (old === undefined ? isNew : old !== print) variable.changed = true;
    }
    return variables;
  }
}
