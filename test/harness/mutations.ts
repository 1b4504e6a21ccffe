import fc from "fast-check";

/** `VITRINE_ARCHIVE_SEED` tries others. */
const seed = Number(process.env.VITRINE_ARCHIVE_SEED ?? 1);

/** Damaged copies of a file. The bytes written favour the values at which a length or an offset goes wrong. */
export function mutationsOf(original: Uint8Array, count: number): Uint8Array[] {
  const run = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc.constantFrom([0], [255], [0, 0, 0, 0], [255, 255], [255, 255, 255, 255], [255, 255, 255, 127]),
  );
  const edit = fc.record({
    kind: fc.constantFrom("write", "write", "write", "write", "write", "write", "insert", "delete", "cut"),
    at: fc.nat(original.length - 1),
    run,
  });
  const edits = fc.noBias(fc.array(edit, { minLength: 1, maxLength: 2 }));
  return fc.sample(edits, { seed, numRuns: count }).map((list) => {
    const bytes = [...original];
    for (const { kind, at, run } of list) {
      if (kind === "cut") bytes.splice(at);
      else bytes.splice(at, kind === "insert" ? 0 : run.length, ...(kind === "delete" ? [] : run));
    }
    return Uint8Array.from(bytes);
  });
}
