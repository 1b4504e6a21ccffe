import { AgentError } from "../../agents/api/index.ts";
import { binaryName } from "../../classfile/descriptors.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { DefineRequest } from "../runtime/loading.ts";
import type { ClassBytes } from "../runtime/redefinition.ts";
import { isModifiable, RedefinitionError } from "../runtime/redefinition-checks.ts";
import { type Definition, type Renamed, renameDefinitions } from "../runtime/restructuring/renaming.ts";
import type { Context } from "./mirrors.ts";
import type { Requests } from "./requests.ts";
import type { Channels } from "./subscriptions.ts";

type Subject = Pick<DefineRequest, "name" | "loader"> & { readonly type?: JavaClass };

/**
 * Passes class files through the agents' ClassFileLoadHooks, and redefines classes. As in JVMTI, the agents that can
 * retransform come last, and a retransformation starts again from what the others made.
 */
export class ClassTransformer {
  private readonly context: Context;
  private readonly channels: Channels;
  private readonly requests: Requests;
  /** For a class file that a retransforming agent changed: what that agent was given. */
  private readonly starts = new WeakMap<Uint8Array, Uint8Array>();

  constructor(context: Context, channels: Channels, requests: Requests) {
    this.context = context;
    this.channels = channels;
    this.requests = requests;
  }

  /** For a class that is being defined. */
  load(request: DefineRequest): Uint8Array | undefined {
    const start = this.chain(request, request.bytes, false);
    const bytes = this.chain(request, start, true);
    if (bytes !== start) this.starts.set(bytes, start.slice());
    return bytes === request.bytes ? undefined : bytes;
  }

  redefine(given: readonly Definition[], mayRestructure: boolean): Renamed[] {
    const { vm } = this.context;
    for (const { type } of given) if (type) subjectOf(type);
    const renamed = refusing(() => renameDefinitions(vm, given, mayRestructure, (bytes) => this.starts.get(bytes)));
    const loaded = renamed.flatMap(({ type, bytes }) =>
      type ? [{ type, bytes: this.chain(subjectOf(type), bytes, false) }] : [],
    );
    this.install(
      loaded,
      mayRestructure,
      renamed.flatMap(({ type, bytes }) => (type ? [] : [bytes])),
    );
    for (const { type, loader, name, bytes } of renamed) {
      if (type) continue;
      const promised = vm.loading.promised.get(loader) ?? new Map<string, Uint8Array>();
      vm.loading.promised.set(loader, promised.set(name, new Uint8Array(bytes)));
    }
    return renamed;
  }

  retransform(types: readonly JavaClass[]): void {
    this.install(
      types.map((type) => {
        subjectOf(type);
        const { bytes } = this.context.vm.classes.latestVersion(type).classFile;
        return { type, bytes: this.starts.get(bytes) ?? bytes };
      }),
      false,
    );
  }

  private install(starts: readonly ClassBytes[], mayRestructure: boolean, newcomers: Uint8Array[] = []): void {
    const { vm, mirrors } = this.context;
    const definitions = starts.map(({ type, bytes }) => ({ type, bytes: this.chain(subjectOf(type), bytes, true) }));
    const shapes = starts.map(({ type }) => vm.classes.shapeOf(type));
    const before = shapes.map(({ methods }) => methods.map((method) => vm.classes.current(method)));
    refusing(() => vm.redefinition.redefine(definitions, mayRestructure, newcomers));
    const restructured = starts.map(({ type }) => vm.classes.shapeOf(type)).filter((shape) => !shapes.includes(shape));
    mirrors.redefined(restructured.flatMap(({ methods }) => methods));
    const changes = starts.map(({ type, bytes: start }, index) => {
      const { bytes } = vm.classes.latestVersion(type).classFile;
      if (definitions[index].bytes === start) this.starts.delete(bytes);
      else this.starts.set(bytes, start.slice());
      const changed = before[index].filter((method) => vm.redefinition.isObsolete(method));
      for (const method of changed) this.requests.forgetBreakpoints(method);
      return { type, changed };
    });
    const thread = vm.scheduler.current;
    for (const { type, changed } of this.channels.ClassRedefine.isHeard ? changes : []) {
      const changedMethods = changed.map((method) => mirrors.ofCurrent(method));
      const event = { thread: thread && mirrors.ofThread(thread), class: mirrors.ofClass(type), changedMethods };
      this.channels.ClassRedefine.send(event, thread, type);
    }
  }

  /** Returns `input` itself where no agent replaced it. */
  private chain({ name: internalName, loader, type }: Subject, input: Uint8Array, retransforming: boolean): Uint8Array {
    const { vm, mirrors } = this.context;
    const channel = this.channels.ClassFileLoadHook;
    const thread = vm.scheduler.current;
    const name = internalName && binaryName(internalName);
    let result = input;
    for (const listener of channel.listeners) {
      if (listener.owner.capabilities.has("canRetransformClasses") !== retransforming || !listener.hears(thread, name))
        continue;
      const given = result;
      let copy: Uint8Array | undefined;
      channel.call(listener, {
        thread: thread && mirrors.ofThread(thread),
        name,
        loader: mirrors.ofLoader(loader),
        classBeingRedefined: type && mirrors.ofClass(type),
        get bytes() {
          copy ??= new Uint8Array(given);
          return copy;
        },
        replace(bytes) {
          result = new Uint8Array(checkedBytes(bytes));
        },
      });
    }
    return result;
  }
}

function refusing<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof RedefinitionError ? new AgentError(error.fault, error.message) : error;
  }
}

function subjectOf(type: JavaClass): Subject {
  if (!isModifiable(type))
    throw new AgentError("UNMODIFIABLE_CLASS", `${type.typeName} is hidden, an array or primitive`);
  return { name: type.name, loader: type.loader, type };
}

export function checkedBytes(bytes: Uint8Array): Uint8Array {
  if (bytes instanceof Uint8Array) return bytes;
  throw new AgentError("ILLEGAL_ARGUMENT", "a class file must be a Uint8Array");
}
