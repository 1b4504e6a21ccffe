import { AgentError } from "../../agents/api/index.ts";
import { instructionLength } from "../../classfile/opcodes.ts";
import { type JavaFrame, javaFramesOf } from "../runtime/frames.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";

/** An environment, as far as these tables care. */
export type Owner = object;

const NOBODY: ReadonlySet<Owner> = new Set();

function ownersAt<Key>(table: Map<Key, Map<number, Set<Owner>>>, key: Key, place: number): Set<Owner> {
  const places = table.get(key) ?? new Map<number, Set<Owner>>();
  const owners = places.get(place) ?? new Set();
  table.set(key, places.set(place, owners));
  return owners;
}

function startsInstruction(method: Method, bci: number): boolean {
  const bytecode = method.code?.bytecode ?? new Uint8Array();
  let at = 0;
  while (at < bci && at < bytecode.length) at += instructionLength(bytecode, at);
  return at === bci && at < bytecode.length;
}

/** A stack moves when it grows, so a frame is known by its distance from the bottom. */
const offsetOf = (frame: JavaFrame): number => frame.fp - frame.thread.stackStart;

/** The VM has one breakpoint a location, one mark a frame and one pause. This keeps who asked for each. */
export class Requests {
  private readonly vm: Vm;
  private readonly breakpoints = new Map<Method, Map<number, Set<Owner>>>();
  private readonly framePops = new Map<JavaThread, Map<number, Set<Owner>>>();
  private readonly suspenders = new Set<Owner>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  setBreakpoint(owner: Owner, method: Method, bci: number): void {
    if (!startsInstruction(method, bci)) {
      throw new AgentError("INVALID_LOCATION", `${method.signature} has no instruction at ${bci}`);
    }
    const owners = ownersAt(this.breakpoints, method, bci);
    if (owners.has(owner)) throw new AgentError("DUPLICATE", `${method.signature} has a breakpoint at ${bci}`);
    owners.add(owner);
    this.vm.probes.setBreakpoint(method, bci);
  }

  clearBreakpoint(owner: Owner, method: Method, bci: number): void {
    const places = this.breakpoints.get(method);
    const owners = places?.get(bci);
    if (!owners?.delete(owner)) throw new AgentError("NOT_FOUND", `${method.signature} has no breakpoint at ${bci}`);
    if (owners.size > 0) return;
    places?.delete(bci);
    this.vm.probes.clearBreakpoint(method, bci);
  }

  breakpointOwners(frame: JavaFrame): ReadonlySet<Owner> {
    return new Set(this.breakpoints.get(frame.method)?.get(frame.bci));
  }

  notifyFramePop(owner: Owner, frame: JavaFrame): void {
    ownersAt(this.framePops, frame.thread, offsetOf(frame)).add(owner);
    this.vm.probes.watchFrame(frame);
  }

  takeFramePopOwners(frame: JavaFrame): ReadonlySet<Owner> {
    const marks = this.framePops.get(frame.thread);
    const owners = marks?.get(offsetOf(frame)) ?? NOBODY;
    marks?.delete(offsetOf(frame));
    if (marks?.size === 0) this.framePops.delete(frame.thread);
    return owners;
  }

  suspend(owner: Owner): void {
    if (this.suspenders.has(owner)) throw new AgentError("THREAD_SUSPENDED", "this agent has suspended the threads");
    this.suspenders.add(owner);
    this.vm.pause();
  }

  resume(owner: Owner): void {
    if (!this.suspenders.delete(owner)) throw new AgentError("THREAD_NOT_SUSPENDED", "this agent suspended nothing");
    if (this.suspenders.size === 0) this.vm.resume();
  }

  withdraw(owner: Owner): void {
    for (const [method, places] of this.breakpoints) {
      for (const [bci, owners] of places) if (owners.has(owner)) this.clearBreakpoint(owner, method, bci);
    }
    for (const [thread, marks] of this.framePops) {
      for (const frame of javaFramesOf(this.vm, thread)) {
        const owners = marks.get(offsetOf(frame));
        if (!owners?.delete(owner) || owners.size > 0) continue;
        this.takeFramePopOwners(frame);
        this.vm.probes.unwatchFrame(frame);
      }
    }
    if (this.suspenders.has(owner)) this.resume(owner);
  }
}
