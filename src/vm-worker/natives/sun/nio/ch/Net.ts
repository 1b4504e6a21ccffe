import { JavaError } from "../../../../runtime/requests.ts";
import { natives, nothingToDo } from "../../../native.ts";

/** Enough for the class to initialize, so that opening a socket fails with an exception that programs expect. */
export const netNatives = natives("sun/nio/ch/Net", {
  "static initIDs()V": nothingToDo,
  "static pollinValue()S": () => 0x1,
  "static polloutValue()S": () => 0x4,
  "static pollconnValue()S": () => 0x4,
  "static pollerrValue()S": () => 0x8,
  "static pollhupValue()S": () => 0x10,
  "static pollnvalValue()S": () => 0x20,
  "static isExclusiveBindAvailable()I": () => -1,
  "static isIPv6Available0()Z": () => false,
  "static isReusePortAvailable0()Z": () => false,
  "static shouldShutdownWriteBeforeClose0()Z": () => false,
  "static socket0(ZZZZ)I": () => {
    throw new JavaError("java/net/SocketException", "Vitrine has no network");
  },
});
