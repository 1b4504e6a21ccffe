import { ClassLayout } from "../../../memory/layout.ts";
import { hasFinalizer, registerClone } from "../../../runtime/finalization.ts";
import { langError } from "../../../runtime/requests.ts";
import { natives } from "../../native.ts";

export const objectNatives = natives("java/lang/Object", {
  "clone()Ljava/lang/Object;": ({ objects, loading, memory, routines }, self) => {
    const type = objects.classOf(self);
    if (!type.isAssignableTo(loading.loadBoot("java/lang/Cloneable")))
      throw langError("CloneNotSupportedException", type.binaryName);
    if (hasFinalizer(type)) return routines.request(registerClone, [], [objects.clone(self)]);
    memory.u8[type.mirror + ClassLayout.isCloneable] = 1;
    return objects.clone(self);
  },
  "notify()V": ({ monitors }, self) => monitors.notify(self, false),
  "notifyAll()V": ({ monitors }, self) => monitors.notify(self, true),
  "wait(J)V": ({ monitors }, self, ms) => {
    if (ms < 0n) throw langError("IllegalArgumentException", "timeout value is negative");
    monitors.wait(self, ms === 0n ? undefined : Number(ms));
  },
});
