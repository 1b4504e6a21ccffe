// Passes class files through the transformers of `java.lang.instrument`. Those are Java, so each use is a routine.

import { packageOf } from "../../classfile/descriptors.ts";
import type { Cell } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { framesOf } from "./frames.ts";
import type { JavaClass } from "./java-class.ts";
import { defineRoutine } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";

/** Our class that starts an agent from its JAR. */
export const AGENT_STARTER = "vitrine/instrument/JavaAgents";

export interface JavaAgent {
  readonly canRetransform: boolean;
  /** Its `Instrumentation`, once it has added a transformer. */
  object?: Cell;
  hasTransformers?: boolean;
  hasRetransformers?: boolean;
}

/** In the order of their start. The library knows each by its index. */
export function javaAgents(vm: Vm): JavaAgent[] {
  return vm.saved<JavaAgent[]>("javaAgents", Array);
}

export function hasTransformers(vm: Vm): boolean {
  return javaAgents(vm).some((agent) => agent.hasTransformers || agent.hasRetransformers);
}

/** One class file on its way is an `Object[]` with these elements. `start` is what a retransformation begins from. */
export const Job = { loader: 0, name: 1, redefined: 2, domain: 3, module: 4, bytes: 5, start: 6 } as const;

export interface Subject {
  readonly loader: Ref;
  /** The internal name. */
  readonly name: string | undefined;
  readonly domain: Ref;
  readonly redefined?: Ref;
}

export function createJob(vm: Vm, { loader, name, domain, redefined = NULL }: Subject, bytes: Uint8Array): Ref {
  const array = vm.arrays.ofBytes(bytes);
  const module = vm.modules.ofPackage(vm.loaders.idOf(loader), packageOf(name ?? ""));
  const moduleObject = module ? vm.cells.get(module.object) : NULL;
  const elements = [loader, vm.strings.createOrNull(name), redefined, domain, moduleObject, array, array];
  return vm.arrays.ofReferences("[Ljava/lang/Object;", elements);
}

/** A copy, which a class may keep. */
export function bytesOfJob({ arrays }: Vm, job: Ref, element: number = Job.bytes): Uint8Array {
  return arrays.bytes(arrays.get(job, element)).slice();
}

/** For a class file that a retransformer changed: what the first of them was given. This never changes. */
const starts = new WeakMap<Uint8Array, Uint8Array>();

/** After the class has taken the job's bytes. */
export function rememberStart(vm: Vm, type: JavaClass, job: Ref): void {
  if (vm.arrays.get(job, Job.start) === vm.arrays.get(job, Job.bytes)) return;
  starts.set(vm.classes.latestVersion(type).classFile.bytes, bytesOfJob(vm, job, Job.start));
}

export function startOf({ classes }: Vm, type: JavaClass): Uint8Array {
  const { bytes } = classes.latestVersion(type).classFile;
  return starts.get(bytes) ?? bytes;
}

/** The agents take turns twice: with their plain transformers, and then with those that can retransform. */
const Word = { isRetransforming: 0, agent: 1, isCalling: 2, isChanged: 3 } as const;
const Step = { call: 0, finish: 2 } as const;

/** As on HotSpot, an agent is not shown the classes that its own transformer loads. */
function isBusy(vm: Vm, agent: number): boolean {
  for (const { method, fp } of framesOf(vm, vm.thread)) {
    const frame = method ? undefined : new RoutineFrame(vm, vm.thread, fp);
    if (frame?.routine === transform && frame.word(Word.isCalling) && frame.word(Word.agent) === agent) return true;
  }
  return false;
}

function callNextAgent(frame: RoutineFrame, vm: Vm): void {
  const isRetransforming = frame.word(Word.isRetransforming) !== 0;
  const agents = javaAgents(vm);
  const index = agents.findIndex(
    (agent, at) =>
      at >= frame.word(Word.agent) &&
      (isRetransforming ? agent.hasRetransformers : agent.hasTransformers) &&
      !isBusy(vm, at),
  );
  if (index < 0) {
    frame.setWord(Word.isRetransforming, 1);
    frame.setWord(Word.agent, 0);
    frame.resumeAt(isRetransforming ? Step.finish : Step.call);
    return;
  }
  const [loader, name, redefined, domain, module, bytes] = vm.arrays.references(frame.reference(0));
  const self = vm.cells.get(agents[index].object as Cell);
  const method = vm.objects.classOf(self).method("transform");
  frame.call(method, self, module, loader, name, redefined, domain, vm.objects.clone(bytes), isRetransforming);
  frame.setWord(Word.agent, index);
  frame.setWord(Word.isCalling, 1);
}

function takeResult(frame: RoutineFrame, { arrays }: Vm): void {
  if (frame.result !== NULL) {
    arrays.set(frame.reference(0), Job.bytes, frame.result);
    if (!frame.word(Word.isRetransforming)) arrays.set(frame.reference(0), Job.start, frame.result);
    frame.setWord(Word.isChanged, 1);
  }
  frame.setWord(Word.isCalling, 0);
  frame.setWord(Word.agent, frame.word(Word.agent) + 1);
  frame.resumeAt(Step.call);
}

/** Changed code in a named module may call the agent's own classes. */
function letModuleReadAgents(frame: RoutineFrame, vm: Vm): void {
  const module = vm.arrays.get(frame.reference(0), Job.module);
  if (module !== NULL && frame.word(Word.isChanged))
    frame.call(vm.bootClass("jdk/internal/module/Modules").method("transformedByAgent"), module);
}

/** Word: 1 to ask only the retransformers. Reference: the job. */
export const transform = defineRoutine({ steps: [callNextAgent, takeResult, letModuleReadAgents] });
