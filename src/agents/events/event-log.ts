import type { EventsBatch } from "../../protocol/index.ts";
import type { Environment, EventName, JavaClass, JavaMethod, JavaThread } from "../api/index.ts";
import { NameTable, NONE, TextTable } from "../support/batches.ts";
import { lineOf } from "../support/lines.ts";

interface Row {
  event: EventName;
  ticks: number;
  thread: JavaThread | undefined;
  type: JavaClass | undefined;
  method: JavaMethod | undefined;
  bci: number;
  detail: string | undefined;
}

/**
 * The newest events that the page has not taken. In a flood nearly every row is overwritten unseen, so adding one
 * allocates nothing and looks nothing up: names and lines are found for the survivors alone.
 */
export class EventLog {
  private readonly env: Environment;
  private readonly capacity: number;
  private readonly names = new NameTable();
  private readonly ring: Row[] = [];
  private next = 0;
  private added = 0;

  constructor(env: Environment, capacity = 10_000) {
    this.env = env;
    this.capacity = capacity;
  }

  add(
    event: EventName,
    thread: JavaThread | undefined,
    type: JavaClass | undefined,
    method: JavaMethod | undefined,
    bci: number,
    detail: string | undefined,
  ): void {
    const { ticks } = this.env;
    if (this.next === this.ring.length) {
      this.ring.push({ event, ticks, thread, type, method, bci, detail });
    } else {
      const row = this.ring[this.next];
      row.event = event;
      row.ticks = ticks;
      row.thread = thread;
      row.type = type;
      row.method = method;
      row.bci = bci;
      row.detail = detail;
    }
    this.added++;
    if (++this.next === this.capacity) this.next = 0;
  }

  take(): Pick<EventsBatch, "log" | "dropped" | "texts" | "names"> {
    const { env, names, ring, next } = this;
    const rows = [...ring.slice(next), ...ring.slice(0, next)];
    const dropped = this.added - rows.length;
    ring.length = this.next = this.added = 0;

    const texts = new TextTable();
    const column = (value: (row: Row) => number) => new Int32Array(rows.map(value));
    const log = {
      event: column(({ event }) => texts.index(event)),
      ticks: new Float64Array(rows.map(({ ticks }) => ticks)),
      thread: column(({ thread }) => names.thread(thread)),
      class: column(({ type }) => names.class(type)),
      method: column(({ method }) => names.method(method)),
      bci: column(({ bci }) => bci),
      line: column(({ method, bci }) => (method && lineOf(env, { method, bci })) ?? NONE),
      detail: column(({ detail }) => texts.index(detail)),
    };
    return { log, dropped, texts: texts.texts, names: names.take() };
  }
}
