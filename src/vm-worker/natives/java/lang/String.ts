import { natives } from "../../native.ts";

export const stringNatives = [
  natives("java/lang/String", {
    "intern()Ljava/lang/String;": ({ strings }, self) => strings.intern(strings.read(self), self),
  }),
  natives("java/lang/StringUTF16", { "static isBigEndian()Z": () => false }),
];
