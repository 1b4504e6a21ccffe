import { ThreadState } from "../../../../runtime/threads.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";
import { descriptors } from "../../../unix/descriptors.ts";
import { onErrno, orElse, orIOException } from "../../../unix/errors.ts";
import { awaitPipes, emptyPipe, Poll, pipeEnd, readyEvents } from "../../../unix/pipes.ts";

const Event = { events: 0, descriptor: 4, size: 12 } as const;
const DELETE = 2;
const ONE_SHOT = 1 << 30;
/** `IOStatus.INTERRUPTED`: the library asks again, with the time that is left. */
const INTERRUPTED = -3;

/** A pipe to itself, as an `eventfd` is. */
function openLoop(vm: Vm, interests?: Map<number, number>): number {
  const description = { ...pipeEnd(emptyPipe(), { read: true, write: true }), interests };
  return orIOException(() => descriptors(vm).openPipe(description));
}

/** Virtual threads wait through selectors that another selector watches. */
function eventsOf(vm: Vm, fd: number, wanted: number): number {
  const description = descriptors(vm).description(fd);
  if (description.interests === undefined) return readyEvents(description, wanted);
  return readyIn(vm, description.interests).length > 0 ? wanted & Poll.in : 0;
}

function readyIn(vm: Vm, interests: ReadonlyMap<number, number>): { fd: number; events: number }[] {
  const all = Array.from(interests, ([fd, wanted]) => ({ fd, events: orElse(0, () => eventsOf(vm, fd, wanted)) }));
  return all.filter(({ events }) => events !== 0);
}

function wait(vm: Vm, selector: number, address: bigint, capacity: number, timeoutMs: number): number {
  const { interests = new Map<number, number>() } = orIOException(() => descriptors(vm).description(selector));
  let count = 0;
  for (const { fd, events } of readyIn(vm, interests).slice(0, capacity)) {
    if ((interests.get(fd) as number) & ONE_SHOT) interests.delete(fd);
    const event = Number(address) + count++ * Event.size;
    vm.memory.setWord(event + Event.events, events);
    vm.memory.setWord(event + Event.descriptor, fd);
  }
  if (count > 0 || timeoutMs === 0) return count;
  awaitPipes(vm, timeoutMs);
  return INTERRUPTED;
}

/** Selectors. With no sockets, all that they can select is pipes. */
export const selectorNatives = [
  natives("sun/nio/ch/EPoll", {
    "static eventSize()I": () => Event.size,
    "static eventsOffset()I": () => Event.events,
    "static dataOffset()I": () => Event.descriptor,
    "static create()I": (vm) => openLoop(vm, new Map()),
    "static ctl(IIII)I": (vm, selector, operation, fd, events) => {
      const change = (): number => {
        const { interests } = descriptors(vm).description(selector);
        if (operation === DELETE) interests?.delete(fd);
        else interests?.set(fd, events);
        if (events & ONE_SHOT) vm.scheduler.wakeAll(ThreadState.awaitingPipe);
        return 0;
      };
      return onErrno(change, ({ errno }) => errno);
    },
    "static wait(IJII)I": wait,
  }),
  natives("sun/nio/ch/EventFD", {
    "static eventfd0()I": (vm) => openLoop(vm),
    "static set0(I)I": (vm, fd) => orIOException(() => descriptors(vm).write(fd, Uint8Array.of(1))),
  }),
];
