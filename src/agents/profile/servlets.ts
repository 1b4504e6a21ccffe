import { Access } from "../../classfile/types.ts";
import type { Environment, JavaClass, JavaMethod, JavaThread } from "../api/index.ts";
import { asObject } from "../support/fields.ts";

/** The number of the point at the entry of a servlet's method. */
export const SERVLET_POINT = 0;

const NAMES = ["doGet", "doPost", "doPut", "doDelete"];
const DESCRIPTOR =
  /^\(L(javax|jakarta)\/servlet\/http\/HttpServletRequest;L\1\/servlet\/http\/HttpServletResponse;\)V$/;

export function isServletMethod({ name, descriptor, modifiers }: JavaMethod): boolean {
  return NAMES.includes(name) && DESCRIPTOR.test(descriptor) && (modifiers & Access.STATIC) === 0;
}

function pathGetter(type: JavaClass | undefined): JavaMethod | undefined {
  const own = type?.methods.find((each) => each.name + each.descriptor === "getServletPath()Ljava/lang/String;");
  return own ?? (type && [type.superclass, ...type.interfaces].map(pathGetter).find((each) => each !== undefined));
}

/** Has a thread that stands at `SERVLET_POINT` ask its request for the path. No answer comes if it has none, or throws. */
export function askForPath(env: Environment, thread: JavaThread, onPath: (path: string) => void): void {
  const request = asObject(env.getLocal(thread, 0, 1)?.value);
  const getter = pathGetter(request?.class);
  if (!request || !getter) return;
  env.suspendThread(thread);
  env.callMethod(thread, getter, [request], (result) => {
    env.resumeThread(thread);
    const path = "value" in result ? asObject(result.value)?.stringValue : undefined;
    // A servlet that is mapped to "/*" has the empty path.
    if (path !== undefined) onPath(path || "/*");
  });
}
