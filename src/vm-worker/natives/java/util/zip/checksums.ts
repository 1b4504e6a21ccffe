import adler32 from "adler-32";
import crc32 from "crc-32";
import { natives } from "../../../native.ts";
import { bytesAt, bytesOf } from "../../../unix/buffers.ts";

export const crc32Natives = natives("java/util/zip/CRC32", {
  "static update(II)I": (_, sum, byte) => crc32.buf([byte & 0xff], sum),
  "static updateBytes0(I[BII)I": (vm, sum, array, offset, length) => crc32.buf(bytesOf(vm, array, offset, length), sum),
  "static updateByteBuffer0(IJII)I": (vm, sum, address, offset, length) =>
    crc32.buf(bytesAt(vm, address + BigInt(offset), length), sum),
});

export const adler32Natives = natives("java/util/zip/Adler32", {
  "static update(II)I": (_, sum, byte) => adler32.buf([byte & 0xff], sum),
  "static updateBytes(I[BII)I": (vm, sum, array, offset, length) =>
    adler32.buf(bytesOf(vm, array, offset, length), sum),
  "static updateByteBuffer(IJII)I": (vm, sum, address, offset, length) =>
    adler32.buf(bytesAt(vm, address + BigInt(offset), length), sum),
});
