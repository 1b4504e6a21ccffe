import type { Environment, FieldAccessEvent, JavaField, JavaMethod, Location, LocationEvent } from "../api/index.ts";

type Handler<Event> = (event: Event) => void;
type FieldUse = "access" | "modification";

/** The handlers of each place of each key. A list is replaced and never changed, so a handler may add and remove. */
class Shared<Key, Place, Event> {
  private readonly table = new Map<Key, Map<Place, readonly Handler<Event>[]>>();

  /** Returns what removes it. `set` and `clear` are called for the first handler and after the last. */
  add(key: Key, place: Place, handler: Handler<Event>, set: () => void, clear: () => void): () => void {
    const places = this.table.get(key) ?? new Map<Place, readonly Handler<Event>[]>();
    const others = places.get(place) ?? [];
    if (others.length === 0) set();
    this.table.set(key, places.set(place, [...others, handler]));
    return () => {
      const here = places.get(place) ?? [];
      if (!here.includes(handler)) return;
      places.set(place, here.toSpliced(here.indexOf(handler), 1));
      if (here.length === 1) clear();
    };
  }

  forget(key: Key): void {
    this.table.get(key)?.clear();
  }

  call(key: Key, place: Place, event: Event): void {
    const here = this.table.get(key)?.get(place);
    if (here) for (const handler of here) handler(event);
  }
}

/** An environment has one breakpoint a location and one watch a field. This shares them among breakpoints and steps. */
export class Traps {
  private readonly env: Environment;
  private readonly locations = new Shared<JavaMethod, number, LocationEvent>();
  private readonly fields = new Shared<JavaField, FieldUse, FieldAccessEvent>();

  constructor(env: Environment) {
    this.env = env;
    env.on("FieldAccess", (event) => this.fields.call(event.field, "access", event));
    env.on("FieldModification", (event) => this.fields.call(event.field, "modification", event));
  }

  /** Returns what removes it. */
  add({ method, bci }: Location, handler: Handler<LocationEvent>): () => void {
    const { env } = this;
    const [set, clear] = [() => env.setBreakpoint(method, bci), () => env.clearBreakpoint(method, bci)];
    return this.locations.add(method, bci, handler, set, clear);
  }

  watch(field: JavaField, use: FieldUse, handler: Handler<FieldAccessEvent>): () => void {
    const { env } = this;
    const set = () => (use === "access" ? env.setFieldAccessWatch(field) : env.setFieldModificationWatch(field));
    const clear = () => (use === "access" ? env.clearFieldAccessWatch(field) : env.clearFieldModificationWatch(field));
    return this.fields.add(field, use, handler, set, clear);
  }

  /** A redefinition has cleared the method's breakpoints. */
  forget(method: JavaMethod): void {
    this.locations.forget(method);
  }

  spring(event: LocationEvent): void {
    this.locations.call(event.method, event.bci, event);
  }
}
