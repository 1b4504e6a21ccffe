import { NULL } from "../../../../memory/layout.ts";
import { Retry } from "../../../../runtime/requests.ts";
import { ThreadState } from "../../../../runtime/threads.ts";
import { natives } from "../../../native.ts";

export const referenceNatives = natives("java/lang/ref/Reference", {
  "static getAndClearReferencePendingList()Ljava/lang/ref/Reference;": ({ references }) => references.takePending(),
  "static hasReferencePendingList()Z": ({ references }) => references.hasPending,
  "static waitForReferencePendingList()V": ({ references, scheduler }) => {
    if (references.hasPending) return;
    scheduler.block(ThreadState.awaitingReferences);
    throw new Retry();
  },
  "clear0()V": ({ objects }, self) => objects.setReference(self, "referent", NULL),
});
