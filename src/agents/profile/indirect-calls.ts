import { parseMethodDescriptor } from "../../classfile/descriptors.ts";
import type { Environment, JavaClass, JavaMethod, JavaObject, JavaThread, Subscription } from "../api/index.ts";
import { asObject, readObject } from "../support/fields.ts";

export interface IndirectTargets {
  reach(type: JavaClass, name: string, descriptor: string): void;
  isUnderRoot(thread: JavaThread): boolean;
  /** Runs the action, and then instruments what it has found. */
  work(action: () => void): void;
  whenBootHas(name: string, callback: (type: JavaClass) => void): void;
}

const MEMBER_NAME = "java.lang.invoke.MemberName";

function descriptorOf(parameters: JavaObject | undefined, result: JavaObject | undefined): string {
  const signatures = (parameters?.getElements(0, 255) ?? []).map((each) => asObject(each)?.reflectedClass?.signature);
  return `(${signatures.join("")})${result?.reflectedClass?.signature ?? "V"}`;
}

/** Finds the targets of reflection and of method handles before they run, with breakpoints in the library. */
export class IndirectCalls {
  private readonly env: Environment;
  private readonly targets: IndirectTargets;
  private readonly traps = new Map<JavaMethod, (thread: JavaThread) => void>();
  private readonly subscription: Subscription;
  private watchesHandles = false;

  constructor(env: Environment, targets: IndirectTargets) {
    this.env = env;
    this.targets = targets;
    this.subscription = env.on("Breakpoint", ({ thread, method }) =>
      targets.work(() => this.traps.get(method)?.(thread)),
    );
    const onCall = (thread: JavaThread): void => {
      if (targets.isUnderRoot(thread)) this.reachReflected(this.argument(thread, 0));
    };
    this.trap("java.lang.reflect.Method", "invoke", onCall);
    this.trap("java.lang.reflect.Constructor", "newInstanceWithCaller", onCall);
  }

  /** Which handle a call site calls is known only as it runs. So every method that has one, or gets one, is reached. */
  watchHandles(): void {
    if (this.watchesHandles) return;
    this.watchesHandles = true;
    this.trap("java.lang.invoke.DirectMethodHandle", "<init>", (thread, { descriptor }) => {
      const slot = parseMethodDescriptor(descriptor).parameters.indexOf("Ljava/lang/invoke/MemberName;") + 1;
      this.reachMember(this.argument(thread, slot));
    });
    this.targets.whenBootHas(MEMBER_NAME, (type) => {
      const members: JavaObject[] = [];
      this.env.iterateThroughHeap((member) => members.push(member), { class: type });
      for (const member of members) this.reachMember(member);
    });
  }

  dispose(): void {
    this.subscription.dispose();
    for (const method of this.traps.keys()) this.env.clearBreakpoint(method, 0);
  }

  private trap(className: string, name: string, action: (thread: JavaThread, method: JavaMethod) => void): void {
    this.targets.whenBootHas(className, (type) => {
      for (const method of type.methods.filter((each) => each.name === name)) {
        this.traps.set(method, (thread) => action(thread, method));
        this.env.setBreakpoint(method, 0);
      }
    });
  }

  private argument(thread: JavaThread, slot: number): JavaObject | undefined {
    return asObject(this.env.getLocal(thread, 0, slot)?.value);
  }

  private reachReflected(executable: JavaObject | undefined): void {
    const type = readObject(executable, "clazz")?.reflectedClass;
    const name = readObject(executable, "name")?.stringValue ?? "<init>";
    const descriptor = descriptorOf(readObject(executable, "parameterTypes"), readObject(executable, "returnType"));
    if (type) this.targets.reach(type, name, descriptor);
  }

  /** A lambda's body is reached through its call site, or through the class that was made for it. */
  private reachMember(member: JavaObject | undefined): void {
    const type = readObject(member, "clazz")?.reflectedClass;
    const name = readObject(member, "name")?.stringValue;
    const methodType = readObject(member, "type");
    if (!type || !name || name.startsWith("lambda$") || methodType?.class.name !== "java.lang.invoke.MethodType")
      return;
    this.targets.reach(type, name, descriptorOf(readObject(methodType, "ptypes"), readObject(methodType, "rtype")));
  }
}
