import { NULL, type Ref } from "../../../memory/layout.ts";
import { nestHostOf, setNestHost } from "../../../runtime/access.ts";
import { assertionDirectives } from "../../../runtime/assertions.ts";
import { bytesOfJob, createJob, hasTransformers, Job, rememberStart, transform } from "../../../runtime/java-agents.ts";
import { langError, nonNull } from "../../../runtime/requests.ts";
import { defineRoutine } from "../../../runtime/routine.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";

/** `MethodHandleNatives.Constants`. */
const DefineFlag = { nestmate: 1, hidden: 2, strong: 4 } as const;

export function internalNameOf(vm: Vm, name: Ref): string | undefined {
  return vm.strings.readOrUndefined(name)?.replaceAll(".", "/");
}

/** A copy, because the class keeps it. */
export function classBytes({ arrays }: Vm, array: Ref, offset: number, length: number): Uint8Array {
  if (offset < 0 || length < 0 || offset + length > arrays.length(nonNull(array)))
    throw langError("ArrayIndexOutOfBoundsException");
  return arrays.bytes(array).slice(offset, offset + length);
}

/** Word: 1 to link the class too. References: the job, the source, and then the class. */
const transformAndDefine = defineRoutine({
  steps: [
    (frame, vm) => void vm.routines.push(transform, [], [frame.reference(0)]),
    (frame, vm) => {
      const job = frame.reference(0);
      const [loader, name, domain] = [Job.loader, Job.name, Job.domain].map((index) => vm.arrays.get(job, index));
      frame.setReference(2, defineAsGiven(vm, loader, name, bytesOfJob(vm, job), domain, frame.reference(1)));
      rememberStart(vm, vm.classes.ofMirror(frame.reference(2)), job);
    },
    (frame, vm) => {
      if (frame.word(0)) vm.initialization.link(vm.classes.ofMirror(frame.reference(2)));
      frame.returnFromNative(frame.reference(2));
    },
  ],
});

/** Java agents get to see it first. */
export function defineClass(
  vm: Vm,
  loader: Ref,
  name: Ref,
  bytes: Uint8Array,
  domain: Ref,
  source: Ref,
  links = false,
): Ref {
  if (!hasTransformers(vm)) return defineAsGiven(vm, loader, name, bytes, domain, source);
  const job = createJob(vm, { loader, name: internalNameOf(vm, name), domain }, bytes);
  return vm.routines.request(transformAndDefine, [Number(links)], [job, source]);
}

function defineAsGiven(vm: Vm, loader: Ref, name: Ref, bytes: Uint8Array, protectionDomain: Ref, source: Ref): Ref {
  const origin = vm.strings.readOrUndefined(source);
  return vm.loading.define({
    loader: vm.loaders.idOf(loader),
    name: internalNameOf(vm, name),
    bytes,
    protectionDomain,
    origin,
  }).mirror;
}

/** A native cannot be retried once it has defined a class. Word: 1 to initialize. Reference: the class. */
const prepareAndReturn = defineRoutine({
  steps: [
    (frame, vm) => {
      const type = vm.classes.ofMirror(frame.reference(0));
      if (frame.word(0)) vm.initialization.initialize(type);
      else vm.initialization.link(type);
      frame.returnFromNative(type.mirror);
    },
  ],
});

function retrieveDirectives(vm: Vm): Ref {
  const type = vm.bootClass("java/lang/AssertionStatusDirectives");
  const { classes, packages, byDefault } = assertionDirectives(vm.options.assertions);
  const flags = (rules: Map<string, boolean>): Ref => {
    const array = vm.arrays.create("[Z", rules.size);
    vm.arrays.bytes(array).set([...rules.values()].map(Number));
    return array;
  };
  return vm.objects.create(type, {
    classes: vm.arrays.ofStrings([...classes.keys()]),
    classEnabled: flags(classes),
    packages: vm.arrays.ofStrings([...packages.keys()]),
    packageEnabled: flags(packages),
    deflt: byDefault,
  });
}

export const classLoaderNatives = natives("java/lang/ClassLoader", {
  "static registerNatives()V": nothingToDo,
  "static defineClass0(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BIILjava/security/ProtectionDomain;ZILjava/lang/Object;)Ljava/lang/Class;":
    (vm, loader, lookup, name, array, offset, length, protectionDomain, initialize, flags, classData) => {
      if (!(flags & DefineFlag.hidden) && hasTransformers(vm))
        return defineClass(vm, loader, name, classBytes(vm, array, offset, length), protectionDomain, NULL, true);
      const lookupClass = vm.classes.ofMirror(lookup);
      const host = flags & DefineFlag.nestmate ? nestHostOf(vm, lookupClass) : undefined;
      const type = vm.loading.define({
        loader: vm.loaders.idOf(loader),
        name: internalNameOf(vm, name),
        bytes: classBytes(vm, array, offset, length),
        protectionDomain,
        origin: host?.binaryName ?? "__JVM_LookupDefineClass__",
        isHidden: (flags & DefineFlag.hidden) !== 0,
        isWeak: (flags & (DefineFlag.hidden | DefineFlag.strong)) === DefineFlag.hidden,
      });
      if (host) setNestHost(vm, type, host);
      vm.objects.setReference(type.mirror, "classData", classData);
      return vm.routines.request(prepareAndReturn, [Number(initialize)], [type.mirror]);
    },
  "static defineClass1(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;":
    (vm, loader, name, array, offset, length, domain, source) =>
      defineClass(vm, loader, name, classBytes(vm, array, offset, length), domain, source),
  "static defineClass2(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/nio/ByteBuffer;IILjava/security/ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;":
    (vm, loader, name, buffer, offset, length, domain, source) => {
      const start = Number(vm.objects.getLong(buffer, "address")) + offset;
      return defineClass(vm, loader, name, vm.memory.u8.slice(start, start + length), domain, source);
    },
  "static findBootstrapClass(Ljava/lang/String;)Ljava/lang/Class;": (vm, name) =>
    vm.loading.findBoot(internalNameOf(vm, name) ?? "")?.mirror ?? NULL,
  "findLoadedClass0(Ljava/lang/String;)Ljava/lang/Class;": (vm, self, name) =>
    vm.loading.findLoaded(vm.loaders.idOf(self), internalNameOf(vm, name) ?? "")?.mirror ?? NULL,
  "static retrieveDirectives()Ljava/lang/AssertionStatusDirectives;": retrieveDirectives,
});
