import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { CommandError, ErrnoError, nodeHost, parseVmOptions, runCommand, Vm } from "../../dist/node/vm.js";
import { cacheFolder } from "../../tools/paths.ts";
import { compile, JAVA, removeFolder, run, temporaryFolder } from "../harness/commands.ts";

/** From Debian's `visualvm`: unpacked by `.ci/run`, or installed. */
const reader = [join(cacheFolder, "visualvm"), "/"]
  .map((root) => join(root, "usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar"))
  .find(existsSync);
const source = join(import.meta.dirname, "programs/Leak.java");
const folder = temporaryFolder();
const lineOf = (text: string) =>
  readFileSync(source, "utf8")
    .split("\n")
    .findLastIndex((line) => line.includes(text)) + 1;

/** Runs `Leak` until it ends or can go no further. */
function launch(options: string[], args: string[]) {
  let output = "";
  const console = { write: (_, bytes) => (output += Buffer.from(bytes)), available: () => -1, read: () => -1 };
  const vm = new Vm({
    host: nodeHost({ console, workingDirectory: folder }),
    options: parseVmOptions([...options, "-cp", folder]),
  });
  vm.launch({ mode: "class", name: "Leak", args });
  while (vm.run(1_000_000).kind === "running");
  return { vm, output };
}

let vm: Vm;
const jcmd = (line: string): string => runCommand(vm, line);

function histogram(line: string): Record<string, string> {
  const rows = jcmd(line).matchAll(/^ *\d+: +(\d+) +(\d+) {2}(\S+)/gm);
  return Object.fromEntries(Array.from(rows, ([, instances, bytes, name]) => [name, `${instances} ${bytes}`]));
}

beforeAll(async () => {
  await compile([source], folder);
  ({ vm } = launch(["-Xmx64m", "-Xcomp", "-XX:NativeMemoryTracking=summary", "-Dgreeting=hello"], []));
  vm.pause();
});
afterAll(() => removeFolder(folder));

test("the histogram counts garbage only with -all", () => {
  expect(histogram("GC.class_histogram -all").Leak$Garbage).toBe("10 160");
  const live = histogram("GC.class_histogram");
  expect(live).toMatchObject({ Leak$Order: "20000 960000", Leak$Line: "1 16" });
  expect(live).not.toHaveProperty("Leak$Garbage");
  const [, total] = /^Total +\d+ +(\d+)$/m.exec(jcmd("GC.class_histogram"));
  expect(Number(total) - Number(live["java.lang.Class"].split(" ")[1])).toBe(vm.stats().heapUsedBytes);
});

test("Thread.print shows each lock at its frame, and the deadlock", () => {
  const dump = jcmd("Thread.print -l").replace(/0x[0-9a-f]{16}/g, "0x");
  const lock = "(a java.util.concurrent.locks.ReentrantLock$NonfairSync)";
  for (const part of [
    '"main" #1 prio=5 tid=0x nid=0x1 waiting on condition\n   java.lang.Thread.State: WAITING (parking)\n',
    `/Native Method)\n\t- parking to wait for  <0x> ${lock}\n`,
    `\tat Leak.hold(Leak.java:${lineOf("lock.lock()")})\n\t- locked <0x> (a java.lang.Class for Leak)\n\tat Leak.main(`,
    "\t- waiting to lock <0x> (a java.lang.Class for Leak)\n",
    `   Locked ownable synchronizers:\n\t- <0x> ${lock}\n`,
    `"main":\n  waiting for ownable synchronizer 0x, ${lock},\n  which is held by "rival"\n`,
    "Found 1 deadlock.",
  ])
    expect(dump).toContain(part);
  expect(jcmd("Thread.print -e")).toMatch(/"rival" #\d+ prio=5 blocked=1 waited=0 /);
});

test.each([
  ["", /^GC\.heap_dump\n/m],
  ["help GC.heap_dump", /Syntax: GC\.heap_dump \[options\] <filename>\n[\s\S]*-overwrite/],
  ["Thread.print -h", /^Thread\.print\n.*\n\nImpact/],
  ["  jcmd 1234 gc.RUN\r\n", /^$/],
  [
    "GC.heap_info",
    /^ garbage-first heap {3}total \d+K, used \d+K .*\n {2}region size 256K, .*\n.* old .*\n Metaspace +used [1-9]/,
  ],
  ["VM.flags", /-XX:MaxHeapSize=67108864 -XX:NativeMemoryTracking=summary /],
  ["VM.flags -all", /bool PrintCompilation += false +\{product\} \{default\}/],
  ["VM.native_memory summary scale=mb", /Java Heap \(reserved=\d+MB/],
  ["VM.classloaders", /^\+-- <bootstrap>\n +\|\n {6}\+-- "platform", .*\n +\|\n {12}\+-- "app", .*AppClassLoader\n$/],
  ["VM.classloaders show-classes", /"app".*\n\n +Classes: Leak\n +Leak\$/],
  ["Compiler.codelist", /^\d+ 4 0 Leak\.fill\(\)V \[\d+ bytes\]$/m],
  ["Compiler.queue", /C1 compile queue:\nEmpty\n\nC2 compile queue:\n/],
])("%j is answered", (line, expected) => expect(jcmd(line)).toMatch(expected));

test.each([
  ["GC.runn", "Unknown diagnostic command 'GC.runn'"],
  ["help nothing", "Unknown diagnostic command 'nothing'"],
  ["GC.run now", "Unknown argument 'now'"],
  ["GC.heap_dump", "'filename' is mandatory"],
  ["GC.heap_dump -gz=12 a.gz", "from 1 to 9"],
  ["GC.heap_dump missing/a.hprof", "Unable to create missing/a.hprof: No such file or directory"],
  ["GC.heap_dump Leak.class", "File exists. Add -overwrite"],
  ["GC.heap_dump -overwrite .", "Unable to create .: File exists"],
  ["VM.native_memory scale=TB", "must be B, KB, MB or GB"],
])("%j is refused", (line, message) => {
  expect(() => jcmd(line)).toThrow(CommandError);
  expect(() => jcmd(line)).toThrow(message);
});

describe("a heap dump", () => {
  test("can be compressed, and replaces a file only when told to", () => {
    expect(jcmd('GC.heap_dump "a dump.hprof"')).toMatch(/Heap dump file created \[\d+ bytes\]/);
    const plain = readFileSync(join(folder, "a dump.hprof"));
    jcmd("GC.heap_dump -all -gz=1 -overwrite 'a dump.hprof'");
    expect(gunzipSync(readFileSync(join(folder, "a dump.hprof"))).equals(plain)).toBe(true);
  });

  test("that fills the disk leaves the earlier one", () => {
    const { files } = vm.host;
    jcmd("GC.heap_dump kept.hprof");
    const before = readFileSync(join(folder, "kept.hprof"));
    const open = files.open.bind(files);
    const full = vi.spyOn(files, "open").mockImplementation((...args) =>
      Object.assign(open(...args), {
        write() {
          throw new ErrnoError("ENOSPC");
        },
      }),
    );
    expect(() => jcmd("GC.heap_dump -overwrite kept.hprof")).toThrow("No space left on device");
    full.mockRestore();
    expect(readdirSync(folder).filter((name) => name.startsWith("kept"))).toEqual(["kept.hprof"]);
    expect(readFileSync(join(folder, "kept.hprof")).equals(before)).toBe(true);
  });

  test.skipIf(!reader)(
    "opens in VisualVM's reader, with the histogram's counts, the values and the roots",
    async () => {
      jcmd("GC.heap_dump leak.hprof");
      const expected = histogram("GC.class_histogram -all");
      const { output } = launch(["-Xmx8m", "-XX:+HeapDumpOnOutOfMemoryError", `-XX:HeapDumpPath=${folder}`], ["fill"]);
      expect(output).toContain(`OutOfMemoryError: Java heap space\nDumping heap to ${folder}/java_pid1.hprof ...\n`);

      const dumps = ["leak.hprof", "java_pid1.hprof"].map((name) => join(folder, name));
      const { stdout, stderr } = await run([
        ...JAVA,
        "-cp",
        reader,
        join(import.meta.dirname, "ReadDump.java"),
        ...dumps,
      ]);
      expect(stderr).toBe("");
      const found = Object.fromEntries(
        Array.from(stdout.matchAll(/^(.*?)=(.*)$/gm), ([, name, value]) => [name, value]),
      );
      expect(found).toMatchObject({
        "class Leak$Order": "20000 960000",
        fields: `{count=-300, flags=-2, id=${2 ** 40 + 777}, mark=8364, paid=true, price=777, weight=1.5}`,
        static: "0.25",
        property: "hello",
        path: "[Leak$Order, java.lang.Object[], java.util.ArrayList] Leak",
        arrays: "[200000:-5000000000, 3000001:9, true]",
        frame: `Leak.hold(Leak.java:${lineOf("lock.lock()")})`,
        unheld: "[]",
      });
      for (const kind of ["Java frame", "monitor used", "sticky class", "thread object", "JNI global"])
        expect(found.roots).toContain(kind);
      // The order that did not fit into the list may be there too.
      expect([0, 1]).toContain(found["orders in the full heap"] - Number(/orders: (\d+)/.exec(output)[1]));

      // The reader has names of its own for arrays and hidden classes, and lists classes apart from their objects.
      const isPlain = (name: string) => !/^\[|\/|^java\.lang\.Class$/.test(name);
      const count = (text: string | undefined) => text?.split(" ")[0];
      const names = Object.keys(expected).filter(isPlain);
      expect(names.map((name) => [name, count(found[`class ${name}`])])).toEqual(
        names.map((name) => [name, count(expected[name])]),
      );
      expect([found["class byte[]"], found["class java.lang.Object[]"]]).toEqual([
        expected["[B"],
        expected["[Ljava.lang.Object;"],
      ]);
    },
  );
});
