/**
 * What the compile service (`java/vitrine/javac`) reads and writes. Numbers are big-endian 32-bit integers. A list,
 * a run of bytes and a UTF-8 text each follow their length. Fields come in the order of the types below.
 */
import type { Cursor } from "../../classfile/cursor.ts";
import type { CompiledClass, Diagnostic, ExpressionFrame, GeneratedFile } from "../../protocol/index.ts";

export interface Source {
  readonly path: string;
  readonly text: string;
}

export interface ServiceRequest {
  readonly sources: readonly Source[];
  /** They come before the class path. Only their names and bytes are written. */
  readonly classes?: readonly CompiledClass[];
  /** Paths in the service's own file system. What lies at one path must never change. */
  readonly classPath: readonly string[];
  /** A list of none or one. With it, the one source holds what a user evaluates there. */
  readonly frame?: ExpressionFrame;
}

export interface ServiceResponse {
  readonly classes: CompiledClass[];
  readonly jarMainClasses: string[];
  readonly problems: Problem[];
  /** A list of none or one. It is there where the class path has annotation processors, and holds what they wrote. */
  readonly generated?: GeneratedFile[];
}

/** Where it has no place, the path is empty or the offsets are -1. */
export interface Problem {
  readonly severity: Diagnostic["severity"];
  readonly code: string;
  readonly message: string;
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly caret: number;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function encodeRequest({ sources, classes = [], classPath, frame }: ServiceRequest): Uint8Array {
  const int = (value: number): Uint8Array => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
  const text = (value: string): Uint8Array[] => {
    const bytes = new TextEncoder().encode(value);
    return [int(bytes.length), bytes];
  };
  const list = <T>(items: readonly T[], write: (item: T) => Uint8Array[]): Uint8Array[] => [
    int(items.length),
    ...items.flatMap(write),
  ];
  return concatBytes([
    ...list(sources, (source) => [source.path, source.text].flatMap(text)),
    ...list(classes, ({ name, bytes }) => [...text(name), int(bytes.length), bytes]),
    ...list(classPath, text),
    ...list(frame ? [frame] : [], ({ fields, className, methodName, descriptor, knownClasses }) => [
      ...list(fields, (field) => [field.name, field.descriptor, field.signature ?? ""].flatMap(text)),
      ...[className, methodName, descriptor].flatMap(text),
      ...list(knownClasses, text),
    ]),
  ]);
}

export function decodeResponse(cursor: Cursor): ServiceResponse {
  const int = (): number => cursor.u4() | 0;
  const bytes = (): Uint8Array => new Uint8Array(cursor.take(int()));
  const text = (): string => new TextDecoder().decode(bytes());
  const list = <T>(read: () => T): T[] => Array.from({ length: int() }, read);
  return {
    classes: list(() => ({ name: text(), sourcePath: text() || undefined, bytes: bytes() })),
    jarMainClasses: list(text),
    problems: list(() => ({
      severity: text() as Problem["severity"],
      code: text(),
      message: text(),
      path: text(),
      start: int(),
      end: int(),
      caret: int(),
    })),
    generated: list(() => list(() => ({ path: text(), content: bytes() }))).at(0),
  };
}
