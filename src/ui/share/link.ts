/**
 * A link's fragment is `#share=VERSION.LENGTH.DATA`. DATA is a shared file's zip, stored, then compressed as one zlib
 * stream, in LENGTH characters of base64url. The length tells a link that was cut off from one that was changed.
 */
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { formatBytes, formatCount } from "../format.ts";
import { readIncoming } from "../workspace/incoming.ts";
import { type Share, shareIn, zipShare } from "./format.ts";

const VERSION = 1;
const PREFIX = "#share=";
/** Every browser opens an address of this length. */
export const MAX_LINK_CHARACTERS = 64_000;
/** Of what a link unpacks to. A link can be written by hand, and zlib expands a thousandfold. */
const MAX_LINK_BYTES = 16 * 2 ** 20;

export const isShareFragment = (fragment: string): boolean => fragment.startsWith(PREFIX);

/** Undefined where the share is too large for a link. */
export async function writeFragment(share: Share): Promise<string | undefined> {
  if (sizeOf(share.workspace.files) > MAX_LINK_BYTES) return undefined;
  const zip = await zipShare(share, { compress: false });
  if (zip.length > MAX_LINK_BYTES) return undefined;
  const packed = new Blob([zip as BlobPart]).stream().pipeThrough(new CompressionStream("deflate"));
  const data = toBase64url(new Uint8Array(await new Response(packed).arrayBuffer()));
  return data.length > MAX_LINK_CHARACTERS ? undefined : `${PREFIX}${VERSION}.${data.length}.${data}`;
}

export const sizeOf = (files: Share["workspace"]["files"]): number =>
  [...files.values()].reduce((sum, { length }) => sum + length, 0);

/** Rejects with a message for the user. */
export async function readFragment(fragment: string): Promise<Share> {
  const blob = await expand(dataOf(fragment));
  const { files, manifest } = await readIncoming([{ path: "The link's content.zip", blob }]);
  const share = manifest && shareIn({ files, manifest });
  if (!share) throw damaged();
  return share;
}

const damaged = (cause?: unknown): Error =>
  new Error("This link is damaged: some of its characters have changed. Ask for it again, or for a file.", { cause });

const cutOff = (detail: string): Error =>
  new Error(`This link is cut off${detail}. Copy the whole of it, or ask for a file.`);

/** Mail wraps a long line, and prose puts a full stop or a bracket after a link. Neither harms it. */
function dataOf(fragment: string): string {
  const text = fragment.slice(PREFIX.length).replace(/\s|%(09|0A|0D|20)/gi, "");
  const [, version, length, rest] = /^(\d+)\.(\d+)\.(.*)$/.exec(text) ?? [];
  const newer = Number.parseInt(text, 10);
  if (newer > VERSION) {
    throw new Error(`A newer Vitrine made this link (format ${newer}; this one reads up to ${VERSION}).`);
  }
  if (version === undefined) throw /^[\d.]*$/.test(text) ? cutOff("") : damaged();
  if (rest.length < Number(length)) {
    throw cutOff(`: it lacks the last ${formatCount(Number(length) - rest.length, "character")}`);
  }
  return rest.slice(0, Number(length));
}

async function expand(data: string): Promise<Blob> {
  const parts: BlobPart[] = [];
  let size = 0;
  try {
    const packed = new Blob([fromBase64url(data) as BlobPart]).stream();
    const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
    while (size <= MAX_LINK_BYTES) {
      const { value } = await reader.read();
      if (!value) return new Blob(parts);
      parts.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch (cause) {
    throw damaged(cause);
  }
  throw new Error(`This link unpacks to more than ${formatBytes(MAX_LINK_BYTES)}, which is the limit.`);
}
