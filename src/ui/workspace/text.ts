import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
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

/** A source that cannot be read as it is stays bytes, and the editor asks for its encoding. */
export function sourceContent(bytes: Uint8Array): FileContent {
  const text = decodeText(bytes);
  // No source starts with a NUL. UTF-16 without its mark does, and is otherwise valid UTF-8.
  return text === undefined || text.slice(0, 2).includes("\0") ? bytes : text;
}

/** For what `sourceContent` left as bytes. A search for U+FFFD would not do: the file may hold one of its own. */
export function whereInvalid(bytes: Uint8Array): { encoding: string; line: number } {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  let [valid, length] = ["", 0];
  for (let step = 2 ** Math.floor(Math.log2(bytes.length + 1)); step >= 1; step /= 2) {
    try {
      valid = new TextDecoder(encoding, { fatal: true }).decode(bytes.subarray(0, length + step), { stream: true });
      length += step;
    } catch {
      // The fault lies within this step.
    }
  }
  return { encoding: encoding.toUpperCase(), line: valid.split("\0", 1)[0].split(/\r\n?|\n/).length };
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
