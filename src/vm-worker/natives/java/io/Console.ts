import { NULL } from "../../../memory/layout.ts";
import { natives } from "../../native.ts";

/** The standard streams are pipes to the host, never a terminal, so `System.console()` is null. */
export const consoleNatives = natives("java/io/Console", {
  "static encoding()Ljava/lang/String;": () => NULL,
  "static istty()Z": () => false,
  "static ttyStatus()I": () => 0,
});
