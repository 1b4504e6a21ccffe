import { NULL } from "../../../memory/layout.ts";
import { natives } from "../../native.ts";

export const timeZoneNatives = natives("java/util/TimeZone", {
  "static getSystemTimeZoneID(Ljava/lang/String;)Ljava/lang/String;": (vm) => vm.strings.create(vm.host.timeZone),
  // Asked only when the library does not know the zone's name. The host gives no offset, so the library takes GMT.
  "static getSystemGMTOffsetID()Ljava/lang/String;": () => NULL,
});
