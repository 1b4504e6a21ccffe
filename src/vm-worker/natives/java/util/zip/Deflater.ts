import {
  Z_BLOCK,
  Z_BUF_ERROR,
  type Z_FlushMode,
  Z_OK,
  Z_STREAM_END,
  type Z_Strategy,
  ZStream,
  zlibDeflate,
  zlibDeflateInit2,
  zlibDeflateReset,
  zlibDeflateSetDictionary,
} from "pako";
import { langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";
import { bytesAt, bytesOf } from "../../../unix/buffers.ts";
import { pack, pump, streams, windowBits } from "./zlib.ts";

const DEFLATE_METHOD = 8;
const MEMORY_LEVEL = 8;
/** The `last_flush` of a stream that has not yet compressed anything. */
const UNUSED = -2;

function newStream(level: number, strategy: number, raw: boolean): ZStream {
  const stream = new ZStream();
  // Only zlib's own hash function finds the same matches, and so gives the same bytes, as HotSpot.
  const status = zlibDeflateInit2(
    stream,
    level,
    DEFLATE_METHOD,
    windowBits(raw),
    MEMORY_LEVEL,
    strategy as Z_Strategy,
    true,
  );
  if (status !== Z_OK) throw langError("IllegalArgumentException");
  return stream;
}

/** zlib stores at level 0, matches greedily up to level 3, and lazily above that. */
function algorithmOf(level: number): number {
  return level === 0 ? 0 : level <= 3 ? 1 : 2;
}

/** zlib's `deflateParams`, which pako lacks: ends the block that the old settings began, then takes the new ones. */
function changeSettings(stream: ZStream, newLevel: number, newStrategy: number): number {
  const { state } = stream;
  const { level, strategy, max_lazy_match, good_match, nice_match, max_chain_length } = newStream(
    newLevel,
    newStrategy,
    true,
  ).state;
  if (state.last_flush !== UNUSED && (strategy !== state.strategy || algorithmOf(level) !== algorithmOf(state.level))) {
    zlibDeflate(stream, Z_BLOCK);
    if (stream.avail_in > 0 || state.strstart - state.block_start + state.lookahead > 0) return Z_BUF_ERROR;
  }
  if (state.level === 0 && level !== 0 && state.matches !== 0) {
    // Storing slides the window without keeping the hash table in step.
    state.head.fill(0);
    state.matches = 0;
  }
  Object.assign(state, { level, strategy, max_lazy_match, good_match, nice_match, max_chain_length });
  return Z_OK;
}

/** `settings` is 0, or else a flag bit, two bits of strategy, and the level. */
function deflate(
  vm: Vm,
  handle: bigint,
  input: Uint8Array,
  output: Uint8Array,
  flush: number,
  settings: number,
): bigint {
  const stream = streams.get(vm, handle);
  const progress = pump(stream, input, output, () =>
    settings === 0
      ? zlibDeflate(stream, flush as Z_FlushMode)
      : changeSettings(stream, settings >> 3, (settings >> 1) & 3),
  );
  if (progress.status < 0 && progress.status !== Z_BUF_ERROR) throw langError("InternalError", stream.msg);
  return pack(progress, progress.status === Z_STREAM_END, settings !== 0 && progress.status !== Z_OK);
}

function setDictionary(vm: Vm, handle: bigint, dictionary: Uint8Array): void {
  if (zlibDeflateSetDictionary(streams.get(vm, handle), dictionary) !== Z_OK)
    throw langError("IllegalArgumentException");
}

export const deflaterNatives = natives("java/util/zip/Deflater", {
  "static init(IIZ)J": (vm, level, strategy, raw) => streams.add(vm, newStream(level, strategy, raw)),
  "static setDictionary(J[BII)V": (vm, handle, array, offset, length) =>
    setDictionary(vm, handle, bytesOf(vm, array, offset, length)),
  "static setDictionaryBuffer(JJI)V": (vm, handle, address, length) =>
    setDictionary(vm, handle, bytesAt(vm, address, length)),
  "deflateBytesBytes(J[BII[BIIII)J": (vm, _, handle, input, from, length, output, to, room, flush, settings) =>
    deflate(vm, handle, bytesOf(vm, input, from, length), bytesOf(vm, output, to, room), flush, settings),
  "deflateBytesBuffer(J[BIIJIII)J": (vm, _, handle, input, from, length, output, room, flush, settings) =>
    deflate(vm, handle, bytesOf(vm, input, from, length), bytesAt(vm, output, room), flush, settings),
  "deflateBufferBytes(JJI[BIIII)J": (vm, _, handle, input, length, output, to, room, flush, settings) =>
    deflate(vm, handle, bytesAt(vm, input, length), bytesOf(vm, output, to, room), flush, settings),
  "deflateBufferBuffer(JJIJIII)J": (vm, _, handle, input, length, output, room, flush, settings) =>
    deflate(vm, handle, bytesAt(vm, input, length), bytesAt(vm, output, room), flush, settings),
  "static getAdler(J)I": (vm, handle) => streams.get(vm, handle).adler | 0,
  "static reset(J)V": (vm, handle) => zlibDeflateReset(streams.get(vm, handle)),
  "static end(J)V": streams.remove,
});
