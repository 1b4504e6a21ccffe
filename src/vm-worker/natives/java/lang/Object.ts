import { langError } from "../../../runtime/requests.ts";
import { natives } from "../../native.ts";

export const objectNatives = natives("java/lang/Object", {
  "getClass()Ljava/lang/Class;": ({ objects }, self) => objects.classOf(self).mirror,
  "hashCode()I": ({ objects }, self) => objects.identityHash(self),
  "clone()Ljava/lang/Object;": ({ objects, loading }, self) => {
    const type = objects.classOf(self);
    if (type.isAssignableTo(loading.loadBoot("java/lang/Cloneable"))) return objects.clone(self);
    throw langError("CloneNotSupportedException", type.binaryName);
  },
  "notify()V": ({ monitors }, self) => monitors.notify(self, false),
  "notifyAll()V": ({ monitors }, self) => monitors.notify(self, true),
  "wait(J)V": ({ monitors }, self, ms) => {
    if (ms < 0n) throw langError("IllegalArgumentException", "timeout value is negative");
    monitors.wait(self, ms === 0n ? undefined : Number(ms));
  },
});
