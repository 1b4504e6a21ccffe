import { ErrnoError } from "../../host/file-system.ts";
import { JavaError } from "../../runtime/requests.ts";

/** Runs a call on the host's files, and lets `recover` answer or throw for an errno. */
export function onErrno<T, U>(action: () => T, recover: (error: ErrnoError) => U): T | U {
  try {
    return action();
  } catch (error) {
    if (error instanceof ErrnoError) return recover(error);
    throw error;
  }
}

export function ioException(message: string): JavaError {
  return new JavaError("java/io/IOException", message);
}

export function orIOException<T>(action: () => T): T {
  return onErrno(action, (error) => {
    throw ioException(error.message);
  });
}

/** `sun.nio.fs` turns a `UnixException` into the `IOException` that fits its errno. */
export function orUnixException<T>(action: () => T): T {
  return onErrno(action, (error) => {
    throw new JavaError("sun/nio/fs/UnixException", { descriptor: "(I)V", args: [error.errno] });
  });
}

export function orElse<T>(fallback: T, action: () => T): T {
  return onErrno(action, () => fallback);
}

export function succeeds(action: () => unknown): boolean {
  return orElse(false, () => {
    action();
    return true;
  });
}
