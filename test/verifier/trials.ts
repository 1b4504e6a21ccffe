// Gives the same class files to HotSpot and to Vitrine, each in one process.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { ByteWriter } from "../../src/classfile/byte-writer.ts";
import { binaryName } from "../../src/classfile/descriptors.ts";
import { encodeModifiedUtf8 } from "../../src/classfile/modified-utf8.ts";
import { JAVA, run, VITRINE } from "../harness/commands.ts";

/** As `Trials.java` numbers them. */
export const Task = { companion: 0, link: 1, run: 2, linkCompanion: 3 };

export interface Sample {
  /** Internal. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Trial extends Sample {
  readonly task: number;
  readonly label: string;
  /** Whether only one method's code was changed. Then messages and results must be equal too. */
  readonly hasOneFault?: boolean;
}

export function classesOf(jar: string): Sample[] {
  const files = unzipSync(readFileSync(jar), { filter: ({ name }) => /^[^-]+\.class$/.test(name) });
  return Object.entries(files).map(([path, bytes]) => ({ name: path.slice(0, -".class".length), bytes }));
}

function encode({ name, bytes }: Sample, task: number): Uint8Array[] {
  const text = encodeModifiedUtf8(binaryName(name));
  return [
    Uint8Array.from([task, ...new ByteWriter().u2(text.length).written, ...text]),
    new ByteWriter().u4(bytes.length).written,
    bytes,
  ];
}

/** `folder` holds `Trials.class`. The companions are there for the trials' loaders to find. */
export async function compare(folder: string, companions: readonly Sample[], trials: readonly Trial[]) {
  const file = join(folder, "trials.bin");
  const records = [
    ...companions.map((each) => encode(each, Task.companion)),
    ...trials.map((each) => encode(each, each.task)),
  ];
  writeFileSync(file, Buffer.concat(records.flat()));
  const [theirs, ours] = await Promise.all(
    [JAVA, [...VITRINE, "run"]].map(async (command) => {
      const { stdout, stderr, status } = await run([...command, "-cp", folder, "Trials", file]);
      const lines = stdout.replace(/\/0x\w+|@[0-9a-f]+/g, "").split("\n");
      if (status !== 0) throw new Error(`${command} ended with ${status} after ${lines.length} trials: ${stderr}`);
      return lines;
    }),
  );
  const differences = trials.flatMap(({ label, hasOneFault }, at) => {
    // HotSpot loads a class's interfaces before it has read the rest.
    if (/^java.lang.(NoClassDef|Incompatible)/.test(theirs[at]) && ours[at].startsWith("java.lang.ClassFormatError"))
      return [];
    const isExact = hasOneFault && /^(ok|java.lang.VerifyError)/.test(theirs[at]);
    const [left, right] = [theirs[at], ours[at]].map((line) => (isExact ? line : line.split(":")[0]));
    return left === right ? [] : `${label}\n  HotSpot: ${theirs[at]}\n  Vitrine: ${ours[at]}`;
  });
  const counts: Record<string, number> = {};
  for (const [outcome] of theirs.slice(0, trials.length).map((line) => line.split(":")))
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  return { differences, counts };
}
