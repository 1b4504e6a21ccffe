// The thread that calls the beans' listeners. It starts when a program first asks to hear of something.

import { MANAGERS } from "../../../diagnostics/memory-pools.ts";
import type { Notice } from "../../../diagnostics/notifications.ts";
import { defineRoutine } from "../../../runtime/routine.ts";
import { constructThread } from "../../../runtime/thread-construction.ts";
import { ThreadState } from "../../../runtime/threads.ts";
import type { Vm } from "../../../vm.ts";
import { constructGcInfo } from "./gc-info.ts";
import { beanOf, usageObject } from "./memory-beans.ts";

const COLLECTOR = "com/sun/management/internal/GarbageCollectorExtImpl";

/** A notice stays first in the queue until it has been delivered. */
function firstNotice<Kind extends Notice["kind"]>(vm: Vm): Extract<Notice, { kind: Kind }> {
  return vm.notifications.state.queue[0] as Extract<Notice, { kind: Kind }>;
}

const DELIVERIES = {
  collection: defineRoutine({
    steps: [
      (frame, vm) => {
        const collector = beanOf(vm, "managers", firstNotice<"collection">(vm).record.manager);
        frame.call(vm.bootClass(COLLECTOR).method("getGcInfoBuilder"), collector);
      },
      (frame) => frame.setReference(1, frame.result),
      (frame, vm) => constructGcInfo(frame, vm, frame.reference(1), firstNotice<"collection">(vm).record),
      (frame, vm) => {
        const { manager, cause } = firstNotice<"collection">(vm).record;
        const { name, collects } = MANAGERS[manager];
        const args = [Math.floor(vm.clock.wallMs()), name, collects?.action ?? "", cause, frame.reference(0)];
        frame.call(vm.bootClass(COLLECTOR).method("createGCNotification"), beanOf(vm, "managers", manager), ...args);
      },
    ],
  }),
  sensor: defineRoutine({
    steps: [
      (frame, vm) => {
        const { pool, sensor, usage } = firstNotice<"sensor">(vm);
        const type = vm.bootClass("sun/management/Sensor");
        const object = vm.objects.getReference(beanOf(vm, "pools", pool), sensor);
        if (usage === undefined) frame.call(type.method("clear", "()V"), object);
        else
          frame.call(
            type.method("trigger", "(ILjava/lang/management/MemoryUsage;)V"),
            object,
            1,
            usageObject(vm, usage),
          );
      },
    ],
  }),
};

const WAIT_STEP = 1;

const deliverNotices = defineRoutine({
  steps: [
    constructThread("Notification Thread", ({ objects, life }) => objects.getReference(life.mainGroup, "parent")),
    (frame, vm) => {
      const notice = vm.notifications.state.queue.at(0);
      if (notice) vm.routines.push(DELIVERIES[notice.kind]);
      else {
        frame.resumeAt(WAIT_STEP);
        vm.scheduler.block(ThreadState.awaitingNotices);
      }
    },
    (frame, vm) => {
      vm.notifications.state.queue.shift();
      frame.resumeAt(WAIT_STEP);
    },
  ],
  // A listener that fails loses its notice, and the later ones still come.
  recover: [(frame) => frame.resumeAt(WAIT_STEP + 1)],
});

export function startNotificationThread(vm: Vm): void {
  const { state } = vm.notifications;
  if (!state.hasThread) vm.threads.makeDaemon(vm.life.spawn(deliverNotices));
  state.hasThread = true;
}
