// Pipes between the program's own threads. None ever blocks: the library then polls, and that call waits.

import { ErrnoError, type OpenFile } from "../../host/file-system.ts";
import { ThreadState } from "../../runtime/threads.ts";
import type { Vm } from "../../vm.ts";
import { type Description, fifo, type Pipe } from "./open-files.ts";

/** As on Linux. */
const CAPACITY = 65536;

/** The bits of `poll`, which `epoll` shares. */
export const Poll = { in: 0x1, out: 0x4, error: 0x8, hangUp: 0x10, invalid: 0x20 } as const;

/** A description of one end of a pipe, or of both. */
export function pipeEnd(pipe: Pipe, flags: { read?: boolean; write?: boolean }): Description {
  return { path: "pipe", flags, identity: "pipe", position: 0, pipe };
}

export function emptyPipe(isOpen = true): Pipe {
  return { bytes: new Uint8Array(0), hasReader: isOpen, hasWriter: isOpen };
}

/** A read with nothing to give fails with EAGAIN. A write takes what fits, which may be nothing. */
export function pipeFile(vm: Vm, pipe: Pipe, flags: Description["flags"]): OpenFile {
  const changed = (): void => vm.scheduler.wakeAll(ThreadState.awaitingPipe);
  return {
    ...fifo(0),
    read(target) {
      if (pipe.bytes.length === 0 && pipe.hasWriter) throw new ErrnoError("EAGAIN");
      const given = pipe.bytes.subarray(0, target.length);
      target.set(given);
      pipe.bytes = pipe.bytes.subarray(given.length);
      changed();
      return given.length;
    },
    write(source) {
      if (!pipe.hasReader) throw new ErrnoError("EPIPE");
      const room = Math.max(0, CAPACITY - pipe.bytes.length);
      const taken = pipe.isWriterBlocking && room > 0 ? source : source.subarray(0, room);
      const bytes = new Uint8Array(pipe.bytes.length + taken.length);
      bytes.set(pipe.bytes);
      bytes.set(taken, pipe.bytes.length);
      pipe.bytes = bytes;
      if (taken.length > 0) changed();
      return taken.length;
    },
    close() {
      if (flags.read) pipe.hasReader = false;
      if (flags.write) pipe.hasWriter = false;
      changed();
    },
  };
}

/** Which of the wanted `Poll` events hold now. Errors and hang-ups are reported unasked. */
export function readyEvents({ pipe, flags }: Description, wanted: number): number {
  if (pipe === undefined) return wanted;
  const reading = (pipe.bytes.length > 0 ? Poll.in : 0) | (pipe.hasWriter ? 0 : Poll.hangUp);
  const writing = (pipe.bytes.length < CAPACITY ? Poll.out : 0) | (pipe.hasReader ? 0 : Poll.error);
  return ((flags.read ? reading : 0) | (flags.write ? writing : 0)) & (wanted | Poll.hangUp | Poll.error);
}

/** Once its native has returned, the thread waits for any pipe to change. A negative timeout is none. */
export function awaitPipes({ scheduler }: Vm, timeoutMs: number): void {
  if (timeoutMs !== 0) scheduler.block(ThreadState.awaitingPipe, timeoutMs < 0 ? undefined : timeoutMs);
}
