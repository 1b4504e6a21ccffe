import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { binaryName, parseMethodDescriptor } from "../../classfile/descriptors.ts";
import type { NativeFunction } from "../natives/native.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import { isModifiable } from "../runtime/redefinition-checks.ts";
import { langError } from "../runtime/requests.ts";
import type { AgentState } from "./agent-state.ts";
import { checkedBytes } from "./class-transformer.ts";
import { fromAgent, objectOrNull, readValue, toAgent } from "./object-mirror.ts";

export function classFunctions(agent: AgentState): api.ClassFunctions {
  const { shared } = agent;
  const { vm, mirrors } = shared;
  const loaded = (type: api.JavaClass): JavaClass => mirrors.requireLoaded(mirrors.class(type));
  return {
    getLoadedClasses: () =>
      agent
        .allow(undefined, "started")
        .vm.classes.loaded()
        .map((type) => mirrors.ofClass(type)),
    whenLoaded: (loader, name, callback) => whenLoaded(agent, loader, name.replaceAll(".", "/"), callback),
    getClassLoader: (type) => objectOrNull(agent.allow(), vm.loaders.objectOf(mirrors.class(type).loader)),
    getSourceFileName: (type) => agent.allow("canGetSourceFileName", "started").mirrors.class(type).sourceFile,

    getClassFileBytes(owner) {
      agent.allow("canGetBytecodes", "started");
      if ("declaringClass" in owner) return new Uint8Array(mirrors.method(owner).version.classFile.bytes);
      const type = mirrors.class(owner);
      if (!type.hasClassFile) throw new AgentError("INVALID_CLASS", `${type.typeName} has no class file`);
      return new Uint8Array(vm.classes.latestVersion(type).classFile.bytes);
    },

    getStaticField(mirror) {
      const { isStatic, name, descriptor, owner, offset } = agent.allow().mirrors.field(mirror);
      if (!isStatic) throw new AgentError("INVALID_FIELDID", `${name} is not static`);
      return readValue(shared, descriptor, mirrors.requireLoaded(owner).mirror + offset);
    },

    getBytecodes: (method) =>
      new Uint8Array(agent.allow("canGetBytecodes", "started").mirrors.method(method).code?.bytecode ?? []),
    getLineNumberTable: (method) => agent.allow("canGetLineNumbers", "started").mirrors.debugTables(method).lines,
    getLocalVariableTable: (method) =>
      agent.allow("canAccessLocalVariables", "started").mirrors.debugTables(method).variables,
    isModifiableClass: (type) => isModifiable(agent.allow(undefined, "started").mirrors.class(type)),

    redefineClasses(definitions) {
      const { transformer, subscriptions } = agent.allow("canRedefineClasses");
      const given = definitions.map((each) => {
        const bytes = checkedBytes(each.bytes);
        if ("class" in each) return { type: loaded(each.class), bytes };
        agent.allow("canRedefineStructure");
        return { loader: mirrors.loader(each.loader), bytes };
      });
      const defined = transformer.redefine(given, agent.capabilities.has("canRedefineStructure"));
      if (vm.collector.isGrowthDue && subscriptions.occasion === undefined) vm.collector.collect("HotSwap", "young");
      return defined.map(({ name, type, bytes }) => ({
        name: binaryName(name),
        class: type && mirrors.ofClass(type),
        bytes,
      }));
    },

    retransformClasses(types) {
      agent.allow("canRetransformClasses").transformer.retransform(types.map(loaded));
    },

    bindNative(className, name, descriptor, body) {
      const { requests, subscriptions } = agent.allow(undefined, "any");
      if (!/^\((?:\[*(?:[ZBCSIJFD]|L[^;]+;))*\)(?:V|\[*(?:[ZBCSIJFD]|L[^;]+;))$/.test(descriptor)) {
        throw new AgentError("ILLEGAL_ARGUMENT", `${descriptor} is not a method descriptor`);
      }
      const { parameters, returnType } = parseMethodDescriptor(descriptor);
      const native: NativeFunction = (_, ...values) => {
        const descriptors = values.length > parameters.length ? ["Ljava/lang/Object;", ...parameters] : parameters;
        const args = values.map((value, index) => toAgent(shared, descriptors[index], value));
        try {
          const result = subscriptions.inside(() => body({ thread: mirrors.ofThread(vm.thread), args }));
          return returnType === "V" ? undefined : fromAgent(shared, returnType, result);
        } catch (error) {
          agent.report(`the native ${className}.${name}`, error);
          throw langError(
            "Error",
            `the agent ${agent.name} failed: ${error instanceof Error ? error.message : String(error)}`,
          );
        }
      };
      // The class need not be loaded yet, so which of the two it declares is not known.
      for (const prefix of ["", "static "]) {
        requests.bindNative(agent, className.replaceAll(".", "/"), `${prefix}${name}${descriptor}`, native);
      }
    },
  };
}

function whenLoaded(
  agent: AgentState,
  loader: api.JavaLoader,
  internalName: string,
  callback: (type: api.JavaClass) => void,
): api.Subscription {
  const { vm, mirrors, subscriptions, awaited } = agent.allow();
  const key = `${loader.id} ${internalName}`;
  const waiting = awaited.get(key) ?? new Set();
  const dispose = (): void => {
    agent.cleanUps.delete(dispose);
    if (waiting.delete(tell) && waiting.size === 0) awaited.delete(key);
  };
  const tell = (type: JavaClass): void => {
    dispose();
    try {
      subscriptions.inside(() => callback(mirrors.ofClass(type)));
    } catch (error) {
      agent.report("a class's load", error);
    }
  };
  const known = vm.loaders.find(loader.id, internalName);
  if (known) tell(known);
  else {
    awaited.set(key, waiting.add(tell));
    agent.cleanUps.add(dispose);
  }
  return { dispose };
}

export function watchFunctions(agent: AgentState): api.WatchFunctions {
  const { mirrors } = agent.shared;
  const breakpoints = () => agent.allow("canGenerateBreakpointEvents").requests;
  const accesses = () => agent.allow("canGenerateFieldAccessEvents").requests;
  const modifications = () => agent.allow("canGenerateFieldModificationEvents").requests;
  return {
    setBreakpoint: (method, bci) => breakpoints().setBreakpoint(agent, mirrors.method(method), bci),
    clearBreakpoint: (method, bci) => breakpoints().clearBreakpoint(agent, mirrors.method(method), bci),
    setFieldAccessWatch: (field) => accesses().setWatch(agent, mirrors.field(field), "access"),
    clearFieldAccessWatch: (field) => accesses().clearWatch(agent, mirrors.field(field), "access"),
    setFieldModificationWatch: (field) => modifications().setWatch(agent, mirrors.field(field), "modification"),
    clearFieldModificationWatch: (field) => modifications().clearWatch(agent, mirrors.field(field), "modification"),
  };
}
