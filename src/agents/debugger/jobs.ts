import type { Environment, JavaObject } from "../api/index.ts";
import type { Holds } from "./holds.ts";

type Wait = (resume: (value: unknown) => void) => void;

/** Work that may wait for javac or for Java. No promise would do: a condition must finish inside the VM's own loop. */
export type Task<Result> = Generator<Wait, Result, unknown>;

/** `begin` must not resume at once. */
export function* until<Result>(begin: (resume: (value: Result) => void) => void): Task<Result> {
  return (yield begin) as Result;
}

/** Runs tasks one at a time. The program stands still while one waits. */
export class Jobs {
  private readonly holds: Holds;
  private readonly queue: Task<void>[] = [];
  private readonly interludes: (() => void)[] = [];
  private isBusy = false;

  constructor(holds: Holds) {
    this.holds = holds;
  }

  add(task: Task<void>): void {
    this.queue.push(task);
    if (!this.isBusy) this.next();
  }

  /** In its turn. */
  run(action: () => void): void {
    this.add(
      (function* () {
        yield* [];
        action();
      })(),
    );
  }

  /** At once or, while a job's Java frames lie on a stack, when that job ends. */
  whenStanding(action: () => void): void {
    if (this.holds.isCalling) this.interludes.push(action);
    else action();
  }

  private next(): void {
    this.isBusy = true;
    try {
      while (this.interludes.length > 0) this.interludes.shift()?.();
    } finally {
      const task = this.queue.shift();
      this.isBusy = task !== undefined;
      if (task) this.advance(task, undefined);
      else this.holds.setWork("none");
    }
  }

  private advance(task: Task<void>, value: unknown): void {
    let wait: Wait | undefined;
    try {
      wait = task.next(value).value ?? undefined;
    } finally {
      if (wait) wait((result) => this.advance(task, result));
      else this.next();
    }
  }
}

/** Global references that are deleted together. */
export class Kept {
  private readonly env: Environment;
  private readonly objects: JavaObject[] = [];

  constructor(env: Environment) {
    this.env = env;
  }

  /** Anything but an object stays as it is. */
  add<Value extends JavaObject | null | undefined | boolean | number | bigint | string>(value: Value): Value {
    if (typeof value !== "object" || value === null) return value;
    const global = this.env.newGlobalRef(value);
    this.objects.push(global);
    return global as Value;
  }

  clear(): void {
    for (const object of this.objects.splice(0)) this.env.deleteGlobalRef(object);
  }
}
