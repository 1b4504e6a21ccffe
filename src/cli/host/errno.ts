import { ErrnoError, isErrnoCode } from "../../vm-worker/host/file-system.ts";

/** Makes a system call through Node, and turns its failure into the one that the VM knows. */
export function systemCall<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    const { code, info, syscall } = error as NodeJS.ErrnoException & { info?: { code?: string } };
    const found = info?.code ?? code;
    if (isErrnoCode(found)) throw new ErrnoError(found);
    // Node refuses some arguments before the system sees them: a NUL in a path, or a position past 2^53.
    if (code === "ERR_INVALID_ARG_VALUE" || code === "ERR_OUT_OF_RANGE") throw new ErrnoError("EINVAL");
    throw syscall === undefined ? error : new ErrnoError("EIO");
  }
}

const neverSet = new Int32Array(new SharedArrayBuffer(4));

/** As `systemCall`, but waits where a pipe or terminal that someone made non-blocking is not ready. */
export function blockingCall<T>(call: () => T): T {
  for (;;) {
    try {
      return systemCall(call);
    } catch (error) {
      if (!(error instanceof ErrnoError) || (error.code !== "EAGAIN" && error.code !== "EINTR")) throw error;
      Atomics.wait(neverSet, 0, 0, 1);
    }
  }
}
