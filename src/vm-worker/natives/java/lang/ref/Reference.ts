import { NULL, type Ref } from "../../../../memory/layout.ts";
import { Retry } from "../../../../runtime/requests.ts";
import { ThreadState } from "../../../../runtime/threads.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

function refersTo({ objects }: Vm, self: Ref, object: Ref): boolean {
  return objects.getReference(self, "referent") === object;
}

export const referenceNatives = [
  natives("java/lang/ref/Reference", {
    "static getAndClearReferencePendingList()Ljava/lang/ref/Reference;": ({ collector }) =>
      collector.takePendingReferences(),
    "static hasReferencePendingList()Z": ({ collector }) => collector.hasPendingReferences,
    "static waitForReferencePendingList()V": ({ collector, scheduler }) => {
      if (collector.hasPendingReferences) return;
      scheduler.block(ThreadState.awaitingReferences);
      throw new Retry();
    },
    "refersTo0(Ljava/lang/Object;)Z": refersTo,
    "clear0()V": ({ objects }, self) => objects.setReference(self, "referent", NULL),
  }),
  natives("java/lang/ref/PhantomReference", { "refersTo0(Ljava/lang/Object;)Z": refersTo }),
];
