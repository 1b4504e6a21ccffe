import type { Agent, ClassDefinition, JavaClass, JavaObject } from "../../src/agents/api/index.ts";

/** Implements the natives of Swapping.java. It holds every capability that HotSpot has too, and listens to no event. */
const agent: Agent = {
  name: "swapping",
  onLoad(env) {
    env.addCapabilities({ ...env.getPotentialCapabilities(), canRedefineStructure: false });
    const bodies: ClassDefinition[] = [];
    env.bindNative("Swapping", "define", "(ILjava/lang/Class;[B)V", ({ args }) => {
      const [index, type, array] = args as [number, JavaObject, JavaObject];
      const bytes = Uint8Array.from(array.getElements(0, array.length ?? 0) as number[]);
      bodies[index] = { class: type.reflectedClass as JavaClass, bytes };
    });
    env.bindNative(
      "Swapping",
      "swap",
      "(I)V",
      ({ args: [index] }) => void env.redefineClasses([bodies[index as number]]),
    );
  },
};

// biome-ignore lint/style/noDefaultExport: an agent's module exports it so.
export default agent;
