import { cosh, expm1, sinh, tanh } from "../../fdlibm/exponential.ts";
import { acos, asin, atan, atan2 } from "../../fdlibm/inverse-trigonometric.ts";
import { log, log1p, log10 } from "../../fdlibm/logarithmic.ts";
import { remainder } from "../../fdlibm/remainder.ts";
import { cos, sin, tan } from "../../fdlibm/trigonometric.ts";
import { natives } from "../../native.ts";

export const strictMathNatives = natives("java/lang/StrictMath", {
  "static sin(D)D": (_, x) => sin(x),
  "static cos(D)D": (_, x) => cos(x),
  "static tan(D)D": (_, x) => tan(x),
  "static asin(D)D": (_, x) => asin(x),
  "static acos(D)D": (_, x) => acos(x),
  "static atan(D)D": (_, x) => atan(x),
  "static atan2(DD)D": (_, y, x) => atan2(y, x),
  "static log(D)D": (_, x) => log(x),
  "static log10(D)D": (_, x) => log10(x),
  "static log1p(D)D": (_, x) => log1p(x),
  "static expm1(D)D": (_, x) => expm1(x),
  "static sinh(D)D": (_, x) => sinh(x),
  "static cosh(D)D": (_, x) => cosh(x),
  "static tanh(D)D": (_, x) => tanh(x),
  "static sqrt(D)D": (_, x) => Math.sqrt(x),
  "static IEEEremainder(DD)D": (_, x, y) => remainder(x, y),
});
