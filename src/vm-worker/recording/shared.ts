/**
 * The stored form of a recording up to one moment: the text `VTRC`, a byte with the version, the length of a header as
 * four bytes (little-endian), the header as JSON, and the byte arrays that it names by `{ "$bytes": [start, end] }`.
 */
import type { HotSwapCommand, Moment, ProgramCommand, Request } from "../../protocol/index.ts";

const MAGIC = "VTRC";
const VERSION = 1;
const HEADER_START = MAGIC.length + 1 + 4;

const CHANGING_QUERIES = [
  ...["setVariable", "dropFrame", "forceReturn", "throwException", "freeze", "evaluate", "callToString"],
  ...["collect", "runCommand"],
] as const;

export type ChangingCommand =
  | Extract<ProgramCommand, { type: "input" | "endOfInput" }>
  | HotSwapCommand
  | Request<(typeof CHANGING_QUERIES)[number]>;

export function mayChange(command: ProgramCommand): command is ChangingCommand {
  if (command.type === "request") return (CHANGING_QUERIES as readonly string[]).includes(command.query);
  return command.type === "input" || command.type === "endOfInput" || command.type === "hotSwap";
}

/** What the user did, such that another worker can do it again. */
export interface Deed {
  readonly moment: Moment;
  readonly command: ChangingCommand;
  readonly wasPaused: boolean;
  /** The address of the object that the command names by a ref or an id, or 0 for the frame's statics. */
  readonly subject?: number | undefined;
}

export interface SharedRecording {
  readonly epochMs: number;
  readonly timeZone: string;
  readonly tape: Uint8Array;
  readonly deeds: readonly Deed[];
  readonly moment: Moment;
  /** The one that was shown. */
  readonly thread?: number | undefined;
}

export function encodeRecording(recording: SharedRecording): Uint8Array {
  const arrays: Uint8Array[] = [];
  let length = 0;
  const json = JSON.stringify(recording, (_, value: unknown) => {
    if (!(value instanceof Uint8Array)) return value;
    arrays.push(value);
    length += value.length;
    return { $bytes: [length - value.length, length] };
  });
  const header = new TextEncoder().encode(json);
  const bytes = new Uint8Array(HEADER_START + header.length + length);
  bytes.set([...new TextEncoder().encode(MAGIC), VERSION]);
  new DataView(bytes.buffer).setUint32(MAGIC.length + 1, header.length, true);
  let at = HEADER_START;
  for (const part of [header, ...arrays]) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function decodeRecording(bytes: Uint8Array): SharedRecording {
  const text = (start: number, end: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  if (bytes.length < HEADER_START || text(0, MAGIC.length) !== MAGIC) throw new Error("That is not a recording.");
  const version = bytes[MAGIC.length];
  if (version > VERSION) throw new Error(`The recording has version ${version}, and so needs a newer Vitrine.`);
  const rest = HEADER_START + new DataView(bytes.buffer, bytes.byteOffset).getUint32(MAGIC.length + 1, true);
  try {
    const recording: SharedRecording = JSON.parse(text(HEADER_START, rest), (_, value) => {
      if (!value?.$bytes) return value;
      if (rest + value.$bytes[1] > bytes.length) throw new RangeError("it is cut short");
      return bytes.slice(rest + value.$bytes[0], rest + value.$bytes[1]);
    });
    const { epochMs, timeZone, tape, deeds, moment } = recording;
    const isSound =
      Number.isFinite(epochMs) &&
      typeof timeZone === "string" &&
      tape instanceof Uint8Array &&
      isMoment(moment) &&
      deeds.every((deed) => isMoment(deed.moment) && mayChange(deed.command));
    if (isSound) return recording;
    throw new RangeError("its header makes no sense");
  } catch (cause) {
    throw new Error(`The recording is damaged: ${(cause as Error).message}.`, { cause });
  }
}

function isMoment({ ticks, place = [] }: Moment): boolean {
  return Number.isSafeInteger(ticks) && place.every(Number.isFinite);
}
