import { natives } from "../../native.ts";
import { exp, log, log10, pow } from "../../rounded-math/exponential.ts";
import { cos, sin, tan } from "../../rounded-math/trigonometric.ts";

/** These have Java code, which `NATIVE_REPLACEMENTS` sets aside. */
export const mathNatives = natives("java/lang/Math", {
  "static sin(D)D": (_, x) => sin(x),
  "static cos(D)D": (_, x) => cos(x),
  "static tan(D)D": (_, x) => tan(x),
  "static exp(D)D": (_, x) => exp(x),
  "static log(D)D": (_, x) => log(x),
  "static log10(D)D": (_, x) => log10(x),
  "static pow(DD)D": (_, x, y) => pow(x, y),
});
