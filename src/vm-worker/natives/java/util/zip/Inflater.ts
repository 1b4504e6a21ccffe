import {
  Z_DATA_ERROR,
  Z_NEED_DICT,
  Z_OK,
  Z_STREAM_END,
  Z_SYNC_FLUSH,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
  zlibInflateSetDictionary,
} from "pako";
import type { Ref } from "../../../../memory/layout.ts";
import { JavaError, langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { bytesAt, bytesOf } from "../../../unix/buffers.ts";
import { pack, pump, streams, windowBits } from "./zlib.ts";

function inflate(vm: Vm, inflater: Ref, handle: bigint, input: Uint8Array, output: Uint8Array): bigint {
  const stream = streams.get(vm, handle);
  const progress = pump(stream, input, output, () => zlibInflate(stream, Z_SYNC_FLUSH));
  if (progress.status === Z_DATA_ERROR) {
    vm.objects.setInt(inflater, "inputConsumed", progress.consumed);
    vm.objects.setInt(inflater, "outputConsumed", progress.produced);
    throw new JavaError("java/util/zip/DataFormatException", stream.msg);
  }
  return pack(progress, progress.status === Z_STREAM_END, progress.status === Z_NEED_DICT);
}

function setDictionary(vm: Vm, handle: bigint, dictionary: Uint8Array): void {
  if (zlibInflateSetDictionary(streams.get(vm, handle), dictionary) !== Z_OK)
    throw langError("IllegalArgumentException");
}

export const inflaterNatives = natives("java/util/zip/Inflater", {
  "static initIDs()V": nothingToDo,
  "static init(Z)J": (vm, raw) => {
    const stream = new ZStream();
    zlibInflateInit2(stream, windowBits(raw));
    return streams.add(vm, stream);
  },
  "static setDictionary(J[BII)V": (vm, handle, array, offset, length) =>
    setDictionary(vm, handle, bytesOf(vm, array, offset, length)),
  "static setDictionaryBuffer(JJI)V": (vm, handle, address, length) =>
    setDictionary(vm, handle, bytesAt(vm, address, length)),
  "inflateBytesBytes(J[BII[BII)J": (vm, self, handle, input, from, length, output, to, room) =>
    inflate(vm, self, handle, bytesOf(vm, input, from, length), bytesOf(vm, output, to, room)),
  "inflateBytesBuffer(J[BIIJI)J": (vm, self, handle, input, from, length, output, room) =>
    inflate(vm, self, handle, bytesOf(vm, input, from, length), bytesAt(vm, output, room)),
  "inflateBufferBytes(JJI[BII)J": (vm, self, handle, input, length, output, to, room) =>
    inflate(vm, self, handle, bytesAt(vm, input, length), bytesOf(vm, output, to, room)),
  "inflateBufferBuffer(JJIJI)J": (vm, self, handle, input, length, output, room) =>
    inflate(vm, self, handle, bytesAt(vm, input, length), bytesAt(vm, output, room)),
  "static getAdler(J)I": (vm, handle) => streams.get(vm, handle).adler | 0,
  "static reset(J)V": (vm, handle) => zlibInflateReset(streams.get(vm, handle)),
  "static end(J)V": streams.remove,
});
