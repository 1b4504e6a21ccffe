import type { ZStream } from "pako";
import { handles } from "../../../unix/handles.ts";

export const streams = handles<ZStream>("zip.streams");

const WINDOW_BITS = 15;
const NOTHING = new Uint8Array(0);

/** zlib takes a negative size to mean a stream without header and checksum. */
export function windowBits(raw: boolean): number {
  return raw ? -WINDOW_BITS : WINDOW_BITS;
}

export interface Progress {
  readonly status: number;
  readonly consumed: number;
  readonly produced: number;
}

/** Lends a stream two views of the VM's memory. It must not keep them: a checkpoint would copy all that they are part of. */
export function pump(stream: ZStream, input: Uint8Array, output: Uint8Array, step: () => number): Progress {
  Object.assign(stream, { input, next_in: 0, avail_in: input.length, output, next_out: 0, avail_out: output.length });
  const status = step();
  const progress = { status, consumed: input.length - stream.avail_in, produced: output.length - stream.avail_out };
  Object.assign(stream, { input: NOTHING, avail_in: 0, output: NOTHING, avail_out: 0 });
  return progress;
}

/** The long that `Inflater` and `Deflater` take apart: two counts of 31 bits, and two flags. */
export function pack({ consumed, produced }: Progress, finished: boolean, topFlag: boolean): bigint {
  const bits = BigInt(consumed) | (BigInt(produced) << 31n) | (BigInt(finished) << 62n) | (BigInt(topFlag) << 63n);
  return BigInt.asIntN(64, bits);
}
