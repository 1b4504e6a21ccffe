// Shows only where programs differ from HotSpot. It runs the bundle as it is: build first.
//
//     npx tsx test/programs/compare.ts [--collect] [--25] [PART-OF-A-NAME...] [-- VM-OPTION...]

import { spawnSync } from "node:child_process";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../../tools/paths.ts";
import { compile, type Outcome } from "../harness/commands.ts";
import { forcedCollections, onHotSpot, onVitrine, programsOn, sourcesOn } from "../harness/programs.ts";

const MAX_LINES = 24;

const args = process.argv.slice(2);
const ownArgs = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
const vmOptions = args.slice(ownArgs.length + 1);
const filters = ownArgs.filter((arg) => !arg.startsWith("--"));
const release = ownArgs.includes("--25") ? 25 : 17;
const sources = sourcesOn(release);
const chosen = programsOn(release).filter(
  ({ name }) => filters.length === 0 || filters.some((part) => name.includes(part)),
);

const folder = join(cacheFolder, `programs-${release}`);
const classes = join(folder, "classes");
const compiledAt = statSync(join(classes, "Hello.class"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
mkdirSync(classes, { recursive: true });
if (sources.some((source) => statSync(source).mtimeMs > compiledAt)) await compile(sources, classes, release);

function save(name: string, { stdout, stderr, status }: Outcome): string {
  const path = join(folder, name.replace("/", "-"));
  writeFileSync(path, `${stdout}\n[stderr]\n${stderr}\n[status ${status}]\n`);
  return path;
}

let failed = 0;
for (const program of chosen) {
  const options = [...(ownArgs.includes("--collect") ? forcedCollections(program) : []), ...vmOptions];
  const start = performance.now();
  const [theirs, ours] = await Promise.all([onHotSpot(program, classes), onVitrine(program, classes, options)]);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const files = [save(`${program.name}.hotspot`, theirs), save(`${program.name}.vitrine`, ours)];
  const lines = spawnSync("diff", ["-a", ...files], { encoding: "utf8" })
    .stdout.split("\n")
    .filter((line) => /^[<>]/.test(line));
  console.log(`${lines.length === 0 ? "same   " : "DIFFERS"} ${program.name} (${seconds} s)`);
  for (const side of ["<", ">"]) {
    for (const line of lines.filter((each) => each[0] === side).slice(0, MAX_LINES / 2)) console.log(`  ${line}`);
  }
  if (lines.length > 0) failed++;
}
console.log(`${chosen.length - failed} same, ${failed} differ. < is HotSpot, > is Vitrine. Whole outputs: ${folder}`);
process.exitCode = failed === 0 ? 0 : 1;
