import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";
import { descriptors } from "../../../unix/descriptors.ts";
import { onErrno, orElse, orIOException } from "../../../unix/errors.ts";
import { awaitPipes, emptyPipe, pipeEnd, readyEvents } from "../../../unix/pipes.ts";

const Event = { events: 0, descriptor: 4, size: 12 } as const;
const DELETE = 2;
/** `IOStatus.INTERRUPTED`: the library asks again, with the time that is left. */
const INTERRUPTED = -3;

/** A pipe to itself, as an `eventfd` is. */
function openLoop(vm: Vm, interests?: Map<number, number>): number {
  const description = { ...pipeEnd(emptyPipe(), { read: true, write: true }), interests };
  return orIOException(() => descriptors(vm).openPipe(description));
}

function wait(vm: Vm, selector: number, address: bigint, capacity: number, timeoutMs: number): number {
  const table = descriptors(vm);
  let count = 0;
  for (const [fd, wanted] of orIOException(() => table.description(selector)).interests ?? []) {
    const events = orElse(0, () => readyEvents(table.description(fd), wanted));
    if (events === 0 || count === capacity) continue;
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
