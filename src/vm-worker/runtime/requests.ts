// What natives and the runtime throw to the run loop. None extends Error: they are control flow, and capturing a host
// stack would cost more than the request.

import type { Ref } from "../memory/layout.ts";

/** An argument for a Java method. A string becomes a `java.lang.String`; numbers take their parameter's type. */
export type Argument = number | bigint | boolean | string;

/** Constructs a Java exception of the boot loader, and throws it from the current instruction or native. */
export class JavaError {
  readonly className: string;
  readonly descriptor: string;
  readonly args: readonly Argument[];
  cause: Ref | undefined;

  /** `new JavaError("java/io/IOException", "message")`, or with another constructor and its arguments. */
  constructor(className: string, message?: string | { descriptor: string; args: readonly Argument[] }) {
    this.className = className;
    if (typeof message === "object") {
      this.descriptor = message.descriptor;
      this.args = message.args;
    } else {
      this.descriptor = message === undefined ? "()V" : "(Ljava/lang/String;)V";
      this.args = message === undefined ? [] : [message];
    }
  }

  causedBy(cause: Ref): this {
    this.cause = cause;
    return this;
  }
}

/** An exception of `java.lang`, by its simple name. */
export function langError(simpleName: string, message?: string): JavaError {
  return new JavaError(`java/lang/${simpleName}`, message);
}

/** Throws `NullPointerException` for null. */
export function nonNull(reference: Ref): Ref {
  if (reference === 0) throw langError("NullPointerException");
  return reference;
}

/** Throws an exception that exists already. */
export class Throw {
  readonly exception: Ref;

  constructor(exception: Ref) {
    this.exception = exception;
  }
}

/** Retries the instruction when its thread next runs. Whoever throws it has blocked the thread or pushed a frame. */
export class Retry {}

/** Blocks the thread until standard input has something to read or has ended, then retries. */
export class WaitForInput {}

/** Collects, then retries. Thrown by a large allocation that does not fit. */
export class NeedsCollection {
  readonly bytes: number;

  constructor(bytes: number) {
    this.bytes = bytes;
  }
}

/** The VM cannot go on. It reaches the embedder, never Java. */
export class VmFailure extends Error {}
