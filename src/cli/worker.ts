// The start of the VM's thread. It loads the bundle of vm-thread.ts by hand, because Node 20 has no other way to reuse
// the bytecode that V8 compiled on an earlier run.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { workerData } from "node:worker_threads";
import { codeCacheFile, vmThreadScript } from "./installation.ts";
import type { FromVm, WorkerData } from "./mail.ts";

// Node 20 optimizes so eagerly that its compiler threads spend longer on the boot than the boot takes. With three times
// its usual budget a short program ends a tenth sooner. Later versions have no such flag. The cache depends on it.
if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=200000");

// Later versions read branch hints by themselves.
if (Number.parseInt(process.versions.v8, 10) < 13) setFlagsFromString("--experimental-wasm-branch-hinting");

const source = readFileSync(vmThreadScript);

/** V8 refuses a cache made by another version of itself, but not one of other source. So the file starts with that. */
function cachedData(): Buffer | undefined {
  const saved = existsSync(codeCacheFile) ? readFileSync(codeCacheFile) : undefined;
  return saved?.subarray(0, source.length).equals(source) ? saved.subarray(source.length) : undefined;
}

const script = new Script(`(function (module, require, __filename) {${source}\n})`, {
  filename: vmThreadScript,
  cachedData: cachedData(),
});
const loaded = { exports: {} as typeof import("./vm-thread.ts") };
script.runInThisContext()(loaded, require, vmThreadScript);

const data: WorkerData = workerData;
loaded.exports
  .runCommand(data, (url) => import(url))
  .then((status) => {
    process.exitCode = status;
    // Set by the build. Saved after a run, the cache also holds the functions that V8 compiles on their first call.
    const savePath = process.env.VITRINE_SAVE_CODE_CACHE;
    if (savePath) writeFileSync(savePath, Buffer.concat([source, script.createCachedData()]));
    data.port.postMessage({ kind: "exited", status } satisfies FromVm);
  });
