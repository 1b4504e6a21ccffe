import { ThreadState } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { CollectionRecord, Usage } from "./memory-pools.ts";

/** A pool's two thresholds, by the fields of `MemoryPoolImpl` that hold their sensors. */
export type Sensor = "usageSensor" | "gcSensor";

/** What the library has yet to be told. A sensor's notice without a usage turns it off. */
export type Notice =
  | { readonly kind: "collection"; readonly record: CollectionRecord }
  | { readonly kind: "sensor"; readonly pool: number; readonly sensor: Sensor; readonly usage: Usage | undefined };

interface Threshold {
  readonly pool: number;
  readonly sensor: Sensor;
  /** 0 is none. */
  bytes: number;
  isExceeded: boolean;
}

interface NotificationsState {
  hasThread: boolean;
  /** The managers that have listeners. */
  readonly heard: Set<number>;
  readonly thresholds: Threshold[];
  readonly queue: Notice[];
}

/** Decides what the beans' listeners hear. A Java thread delivers it: see `natives/sun/management/notification-thread.ts`. */
export class Notifications {
  readonly state: NotificationsState;
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("notifications", () => ({ hasThread: false, heard: new Set(), thresholds: [], queue: [] }));
  }

  setThreshold(pool: number, sensor: Sensor, bytes: number): void {
    const { thresholds } = this.state;
    let threshold = thresholds.find((each) => each.pool === pool && each.sensor === sensor);
    if (threshold === undefined) {
      threshold = { pool, sensor, bytes, isExceeded: false };
      thresholds.push(threshold);
    }
    threshold.bytes = bytes;
    if (sensor === "usageSensor") this.check(threshold, this.vm.pools.usages()[pool]);
  }

  afterCollection(record: CollectionRecord, collectedPools: readonly number[]): void {
    for (const threshold of this.state.thresholds) {
      const { pool, sensor } = threshold;
      if (sensor === "usageSensor") this.check(threshold, record.before[pool]);
      if (sensor === "usageSensor" || collectedPools.includes(pool)) this.check(threshold, record.after[pool]);
    }
    if (this.state.heard.has(record.manager)) this.post({ kind: "collection", record });
  }

  /** A usage threshold is reported when it is crossed, and a collection threshold after each collection above it. */
  private check(threshold: Threshold, usage: Usage): void {
    const { pool, sensor, bytes } = threshold;
    const isExceeded = bytes > 0 && usage.used >= bytes;
    if (isExceeded !== threshold.isExceeded || (isExceeded && sensor === "gcSensor")) {
      this.post({ kind: "sensor", pool, sensor, usage: isExceeded ? usage : undefined });
    }
    threshold.isExceeded = isExceeded;
  }

  private post(notice: Notice): void {
    this.state.queue.push(notice);
    this.vm.scheduler.wakeAll(ThreadState.awaitingNotices);
  }
}
