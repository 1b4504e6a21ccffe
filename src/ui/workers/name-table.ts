import type { ClassName, Names } from "../../protocol/index.ts";

/** A place in a method, as a log or a stack names it. */
export interface CodePlace {
  className: string;
  methodName: string;
  line: number | undefined;
  library: boolean;
}

/** What the ids of one run's batches stand for. Each name crosses from the worker once. */
export class NameTable {
  readonly threads = new Map<number, string>();
  readonly classes = new Map<number, ClassName>();
  readonly methods = new Map<number, Names["methods"][number]>();

  add({ threads, classes, methods }: Names): void {
    for (const { id, name } of threads) this.threads.set(id, name);
    for (const type of classes) this.classes.set(type.id, type);
    for (const method of methods) this.methods.set(method.id, method);
  }

  place(methodId: number, line: number): CodePlace | undefined {
    const method = this.methods.get(methodId);
    const type = method && this.classes.get(method.class);
    return (
      type && {
        className: type.name,
        methodName: method.name,
        line: line < 0 ? undefined : line,
        library: type.library,
      }
    );
  }
}
