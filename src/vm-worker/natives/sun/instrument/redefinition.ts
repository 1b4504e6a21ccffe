import { AgentError } from "../../../../agents/api/index.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { bytesOfJob, createJob, Job, rememberStart, transform } from "../../../runtime/java-agents.ts";
import type { ClassBytes } from "../../../runtime/redefinition.ts";
import { isModifiable, RedefinitionError } from "../../../runtime/redefinition-checks.ts";
import { JavaError, langError } from "../../../runtime/requests.ts";
import { defineRoutine } from "../../../runtime/routine.ts";
import type { Vm } from "../../../vm.ts";

/** Any other fault is a change that a redefinition may not make. */
const ERRORS: Record<string, string | undefined> = {
  UNSUPPORTED_VERSION: "UnsupportedClassVersionError",
  INVALID_CLASS_FORMAT: "ClassFormatError",
  FAILS_VERIFICATION: "VerifyError",
  NAMES_DONT_MATCH: "NoClassDefFoundError",
  OUT_OF_MEMORY: "OutOfMemoryError",
};

function install(vm: Vm, jobs: readonly Ref[]): void {
  const definitions = jobs.map((job) => ({
    type: vm.classes.ofMirror(vm.arrays.get(job, Job.redefined)),
    bytes: bytesOfJob(vm, job),
  }));
  try {
    if (vm.hooks.redefine) vm.hooks.redefine(definitions);
    else vm.redefinition.redefine(definitions);
  } catch (error) {
    if (!(error instanceof RedefinitionError || error instanceof AgentError)) throw error;
    const name = ERRORS[error instanceof AgentError ? error.code : error.fault] ?? "UnsupportedOperationException";
    throw langError(name, `class redefinition failed: ${error.message}`);
  }
  for (const [index, { type }] of definitions.entries()) rememberStart(vm, type, jobs[index]);
}

/** Words: 1 for a retransformation, and the index of the next job. Reference: the jobs. */
const transformAndInstall = defineRoutine({
  steps: [
    (frame, vm) => {
      const [jobs, next] = [frame.reference(0), frame.word(1)];
      if (next === vm.arrays.length(jobs)) return;
      vm.routines.push(transform, [frame.word(0)], [vm.arrays.get(jobs, next)]);
      frame.setWord(1, next + 1);
      frame.resumeAt(0);
    },
    (frame, vm) => {
      install(vm, vm.arrays.references(frame.reference(0)));
      frame.returnFromNative(NULL);
    },
  ],
});

export function modifiableClass(vm: Vm, mirror: Ref): ClassBytes["type"] {
  if (mirror === NULL) throw langError("NullPointerException");
  const type = vm.classes.ofMirror(mirror);
  if (!isModifiable(type)) throw new JavaError("java/lang/instrument/UnmodifiableClassException", type.typeName);
  return type;
}

/** Ends the native that calls it. */
export function redefine(vm: Vm, definitions: readonly ClassBytes[], isRetransformation: boolean): never {
  const jobs = definitions.map(({ type: { name, mirror, loader }, bytes }) => {
    const domain = vm.objects.getReference(mirror, "protectionDomain");
    return createJob(vm, { loader: vm.loaders.objectOf(loader), name, domain, redefined: mirror }, bytes);
  });
  const array = vm.arrays.ofReferences("[Ljava/lang/Object;", jobs);
  return vm.routines.request(transformAndInstall, [Number(isRetransformation)], [array]);
}
