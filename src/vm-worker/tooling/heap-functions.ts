import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { Access } from "../../classfile/types.ts";
import { objectBytes } from "../memory/heap.ts";
import { forEachObject, forEachReferenceIn } from "../memory/heap-walk.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { forEachRoot } from "../memory/roots.ts";
import type { Vm } from "../vm.ts";
import type { AgentState } from "./agent-state.ts";
import { fromAgent, instanceField, ObjectMirror } from "./object-mirror.ts";

const FORCED = "JvmtiEnv ForceGarbageCollection";

export function heapFunctions(agent: AgentState): api.HeapFunctions {
  const { shared, tags } = agent;
  const { vm, mirrors, subscriptions } = shared;
  const mirror = (object: Ref): api.JavaObject => new ObjectMirror(shared, object);
  const write = (descriptor: string, address: number, value: api.Argument): void =>
    vm.memory.write(descriptor[0], address, fromAgent(shared, descriptor, value));
  return {
    newGlobalRef(object) {
      const handle = agent.allow().vm.handles.create(agent.reference(object));
      const global = new ObjectMirror(shared, handle.reference, handle);
      agent.globalRefs.set(global, handle);
      return global;
    },

    deleteGlobalRef(object) {
      const handle = agent.globalRefs.get(object);
      if (!handle) throw new AgentError("INVALID_OBJECT", "the argument is no global reference of this agent's");
      agent.globalRefs.delete(object);
      vm.handles.release(handle);
    },

    internString: (text) => mirror(agent.allow("canModifyObjects").vm.strings.intern(String(text))),

    setField(object, fieldMirror, value) {
      agent.allow("canModifyObjects");
      const reference = agent.reference(object);
      const { descriptor, offset } = instanceField(shared, vm.objects.classOf(reference), fieldMirror);
      write(descriptor, reference + offset, value);
    },

    setStaticField(field, value) {
      const { isStatic, name, descriptor, owner, offset, accessFlags } = agent
        .allow("canModifyObjects")
        .mirrors.field(field);
      if (!isStatic || accessFlags & Access.FINAL)
        throw new AgentError("INVALID_FIELDID", `${name} is final or not static`);
      write(descriptor, mirrors.requireLoaded(owner).mirror + offset, value);
    },

    setElement(array, index, value) {
      agent.allow("canModifyObjects");
      const reference = agent.reference(array);
      const { component, typeName } = vm.objects.classOf(reference);
      if (!component) throw new AgentError("INVALID_OBJECT", `a ${typeName} is not an array`);
      if (!Number.isInteger(index) || index < 0 || index >= vm.arrays.length(reference)) {
        throw new AgentError("ILLEGAL_ARGUMENT", `the array has no element ${index}`);
      }
      write(component.descriptor, vm.arrays.elementAddress(reference, index), value);
    },

    setTag(object, tag) {
      agent.allow("canTagObjects");
      if (typeof tag !== "number") throw new AgentError("ILLEGAL_ARGUMENT", "a tag is a number");
      tags.set(agent.reference(object), tag);
    },

    getTag(object) {
      agent.allow("canTagObjects");
      return tags.get(agent.reference(object));
    },

    getObjectsWithTags(wanted) {
      agent.allow("canTagObjects");
      return tags.objectsWith(wanted).map(mirror);
    },

    getObjectSize: (object) => objectBytes(agent.allow().vm.memory.i32, agent.reference(object)),

    iterateThroughHeap(visit, filter = {}) {
      agent.allow("canTagObjects");
      const wanted = filter.class && mirrors.class(filter.class);
      let goesOn = true;
      const offer = (object: Ref): void => {
        if (goesOn && (!wanted || vm.objects.classOf(object) === wanted)) goesOn = visit(mirror(object)) !== false;
      };
      subscriptions.inside(() => {
        for (const type of vm.classes.all) offer(type.mirror);
        forEachObject(vm, offer);
      });
    },

    followReferences(visit, start) {
      agent.allow("canTagObjects");
      // A set's iterator also reaches what is added on the way, which makes this a breadth-first search.
      const reached = new Set<Ref>(start ? [agent.reference(start)] : []);
      const offer = (to: Ref, link: Omit<api.Reference, "to">): void => {
        if (to !== NULL && visit({ ...link, to: mirror(to) }) !== false) reached.add(to);
      };
      subscriptions.inside(() => {
        for (const { object, kind } of start ? [] : rootsOf(vm)) offer(object, { from: null, kind });
        for (const object of reached) {
          const from = mirror(object);
          forEachReferenceIn(vm, object, (slot, via) => {
            const to = vm.memory.reference(slot);
            if (typeof via === "number") offer(to, { from, kind: "element", index: via });
            else offer(to, { from, kind: via.isStatic ? "static" : "field", field: mirrors.ofField(via) });
          });
        }
      });
    },

    forceGarbageCollection: () => agent.collect(FORCED, "full"),
  };
}

/** Every class is a root, and its statics are references of its own. */
function rootsOf(vm: Vm): { object: Ref; kind: string }[] {
  const roots = vm.classes.all.map((type) => ({ object: type.mirror, kind: "class" }));
  forEachRoot(vm, (slot, { kind }) => {
    if (kind !== "class") roots.push({ object: vm.memory.reference(slot), kind });
  });
  return roots;
}
