import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import type { FileContent } from "./format.ts";

export const MAX_EDITABLE_BYTES = 8 * 2 ** 20;

/** Undefined where the bytes are not valid in the encoding. A byte-order mark decides it, and is dropped. */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string | undefined {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function firstInvalidLine(bytes: Uint8Array): number {
  const text = legacyHookDecode(bytes);
  return text.slice(0, text.indexOf("\uFFFD")).split("\n").length;
}

/** What the editor shows, or undefined for a file that is binary or too large. */
export function editableText(content: FileContent): string | undefined {
  if (typeof content === "string") return content;
  const text = content.length <= MAX_EDITABLE_BYTES ? decodeText(content) : undefined;
  return text?.includes("\0") ? undefined : text;
}

export function toBytes(content: FileContent): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

export function sameContent(a: FileContent, b: FileContent): boolean {
  if (a === b) return true;
  const [left, right] = [toBytes(a), toBytes(b)];
  return left.length === right.length && left.every((byte, i) => byte === right[i]);
}
