import type { Environment, JavaMethod, Location, LocationEvent } from "../api/index.ts";

type Handler = (event: LocationEvent) => void;

/** An environment has one breakpoint a location. This shares it between the user's breakpoints and a step's. */
export class Traps {
  private readonly env: Environment;
  private readonly handlers = new Map<JavaMethod, Map<number, Set<Handler>>>();

  constructor(env: Environment) {
    this.env = env;
  }

  /** Returns what removes it. */
  add({ method, bci }: Location, handler: Handler): () => void {
    const byBci = this.handlers.get(method) ?? new Map<number, Set<Handler>>();
    const here = byBci.get(bci) ?? new Set();
    if (here.size === 0) this.env.setBreakpoint(method, bci);
    this.handlers.set(method, byBci.set(bci, here.add(handler)));
    return () => {
      if (here.delete(handler) && here.size === 0) this.env.clearBreakpoint(method, bci);
    };
  }

  /** A redefinition has cleared the method's breakpoints. */
  forget(method: JavaMethod): void {
    for (const here of this.handlers.get(method)?.values() ?? []) here.clear();
    this.handlers.delete(method);
  }

  spring(event: LocationEvent): void {
    for (const handler of [...(this.handlers.get(event.method)?.get(event.bci) ?? [])]) handler(event);
  }
}
