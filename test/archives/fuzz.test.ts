import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tools/scratch.ts";
import { compile, JAVA, run, VITRINE } from "../harness/commands.ts";
import { mutationsOf } from "../harness/mutations.ts";

const jarOf = (entries) => zipSync(entries, { mtime: 1e12 });
const manifest = Buffer.from(
  "Manifest-Version: 1.0\r\nMain-Class: Opener\r\nMulti-Release: true\r\n\r\nName: a\r\n\r\n",
);
const data = Buffer.from(Array.from({ length: 90 }, (_, n) => n * n).join(" "));
const withManifest = (text) => jarOf({ "META-INF/MANIFEST.MF": text, "data.txt": data, "Other.class": data });

test("damaged JARs and manifests give HotSpot's errors, and on either class path hide no other JAR", async () => {
  const damaged = [...mutationsOf(withManifest(manifest), 300), ...mutationsOf(manifest, 60).map(withManifest)];
  const folder = scratchFolder(Object.fromEntries(damaged.map((bytes, n) => [`${n}.jar`, bytes])));
  const jars = damaged.map((_, n) => join(folder, `${n}.jar`));
  await compile([join(import.meta.dirname, "Opener.java")], folder);

  // The program itself comes from the boot class path's last JAR, whose other entry does not inflate.
  const last = Buffer.from(jarOf({ "Other.class": data, "Opener.class": readFileSync(join(folder, "Opener.class")) }));
  last.fill(255, 41, 45);
  const bootPath = [...jars, join(scratchFolder({ "last.jar": last }), "last.jar")].join(":");
  const [ours, theirs] = await Promise.all([
    run([...VITRINE, "run", `-Xbootclasspath/a:${bootPath}`, "-cp", jars.join(":"), "Opener", ...jars]),
    run([...JAVA, "-cp", [...jars, folder].join(":"), "Opener", ...jars]),
  ]);
  expect(ours).toEqual(theirs);
  for (const outcome of ["read", "invalid distance", "invalid header field", "invalid entry CRC", "END header"]) {
    expect(ours.stdout).toContain(outcome);
  }
});
