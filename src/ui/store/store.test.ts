import "fake-indexeddb/auto";
import { openDB } from "idb";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { drawnProfile } from "../../../test/harness/drawn-profile.ts";
import { SAMPLES, sampleWorkspace } from "../samples/catalog.ts";
import { marksOf } from "../source/marks.ts";
import { summarize } from "../status/summary.ts";
import { replacement } from "../workspace/edits.ts";
import { newWorkspace } from "../workspace/manifest.ts";
import { WorkspaceStorage } from "../workspace/storage.ts";
import { createAppStore } from "./create.ts";
import { workspaceOf } from "./workspace.ts";

const MAIN = "class Main {\n  int a;\n  int b;\n}\n";
const bytes = (text) => new TextEncoder().encode(text);
const settle = () => new Promise((resolve) => setTimeout(resolve, 5));
const incoming = (path, text) => ({ path, blob: new Blob([text]) });
const counters = { ticks: 1, threads: 1, threadSwitches: 0, classesLoaded: 1, collections: 0, heapUsedBytes: 1 };
const update = (text) => ({
  type: "update",
  dropped: { lines: 0, characters: 0 },
  output: [{ stream: "stdout", text }],
  waitingForInput: false,
  counters,
});
const compiled = (...mainClasses) => ({
  success: true,
  classes: mainClasses.map((name) => ({ name, bytes: bytes(""), sourcePath: `${name}.java` })),
  mainClasses,
  diagnostics: [],
});

/** A store whose workers only record what they are sent, so that a test plays their part. */
async function openTab(database = crypto.randomUUID()) {
  const [programs, compilers] = [[], []];
  const connect = (workers) => (emit) => {
    const worker = { emit, sent: [], closed: false, last: (type) => worker.sent.findLast((c) => c.type === type) };
    workers.push(worker);
    return { post: (command) => worker.sent.push(command), close: () => Object.assign(worker, { closed: true }) };
  };
  const store = createAppStore({
    images: { 17: {}, 25: {} },
    imageUrl: (release = 17) => `image-${release}/`,
    connectProgram: connect(programs),
    connectJavac: connect(compilers),
    storage: new WorkspaceStorage(database),
    otherTabs: { announceSave() {}, onSave() {} },
    sampleClasses: async ({ mainClass }) => compiled(mainClass).classes,
    download() {},
  });
  const app = store.getState;
  await app().loadWorkspace();
  const answerCompile = async (result) => {
    await settle();
    compilers.at(-1).emit({ type: "compiled", id: 0, result });
    await settle();
  };
  return {
    app,
    programs,
    compilers,
    database,
    answerCompile,
    open: (files) => app().setWorkspace(newWorkspace("Test", new Map(Object.entries(files)))),
    edit: (path, text) => app().editFile(path, text, replacement(app().files.get(path), text)),
    async launch() {
      void app().start("debug");
      await answerCompile(compiled("Main"));
      const program = programs.findLast((worker) => worker.last("launch"));
      program.emit(update(""));
      return program;
    },
  };
}

/** Pauses at a line of Main, and answers the page's questions with these `int` locals. */
async function pauseAt(program, line, locals) {
  const frame = {
    depth: 0,
    className: "Main",
    methodName: "main",
    sourcePath: "Main.java",
    sourceFile: "Main.java",
    line,
  };
  const variables = Object.entries(locals).map(([name, n]) => ({ name, role: "local", value: { text: `${n}` } }));
  const results = {
    frames: { frames: [frame], total: 1 },
    variables: { variables },
    bytecode: { instructions: [{ line: 2 }], locals: variables },
  };
  program.sent.length = 0;
  program.emit({ type: "paused", reason: "step", thread: 1, frame, breakpoints: [], threads: [] });
  for (const { id, query } of program.sent.splice(0)) program.emit({ type: "reply", id, result: results[query] });
  await settle();
  for (const { id, query } of program.sent.splice(0)) program.emit({ type: "reply", id, result: results[query] });
  await settle();
}

afterEach(() => vi.restoreAllMocks());

describe("running", () => {
  test("an untouched sample launches in the spare VM, without javac", async () => {
    const { app, programs, compilers } = await openTab();
    app().prepareSpare();
    await app().start("debug");
    expect(compilers).toEqual([]);
    expect(programs.map(({ sent }) => sent.map(({ type }) => type))).toEqual([["boot", "launch"]]);
    expect(programs[0].last("launch").launch).toMatchObject({
      mainClass: "Checkout",
      breakpoints: [{ path: "Cart.java" }],
    });
  });

  test("the run configuration reaches the launch, split as a shell would", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN, "lib/a.jar": bytes("") });
    app().configureRun({ arguments: `one "two words" ''`, vmOptions: "-ea -Dk='a b'", seed: 7 });
    expect((await launch()).last("launch").launch).toMatchObject({
      args: ["one", "two words", ""],
      settings: { jars: ["lib/a.jar"], vmOptions: ["-ea", "-Dk=a b"], seed: 7 },
    });
  });

  test("a compile error opens its place and launches nothing", async () => {
    const { app, open, answerCompile, programs } = await openTab();
    open({ "Main.java": MAIN, "Other.java": "x" });
    void app().start("run");
    const diagnostics = [{ severity: "error", path: "Other.java", range: { caret: { line: 1, column: 2 } } }];
    await answerCompile({ success: false, classes: [], mainClasses: [], diagnostics });
    expect(app()).toMatchObject({ bottomTab: "problems", reveal: { path: "Other.java", line: 1, column: 2 } });
    expect(summarize(app()).text).toBe("1 compile error");
    expect(programs.some((program) => program.last("launch"))).toBe(false);
  });

  test("several main classes ask once, with the open file's first", async () => {
    const { app, open, answerCompile, programs } = await openTab();
    open({ "A.java": "a", "B.java": "b" });
    app().openFile("B.java");
    void app().start("run");
    await answerCompile(compiled("A", "B"));
    expect(app().dialog.choices).toEqual(["B", "A"]);
    app().dialog.answer("A");
    await settle();
    expect(programs.at(-1).last("launch").launch.mainClass).toBe("A");
    expect(app().run.mainClass).toBe("A");
  });

  test("Stop during a compile cancels the run", async () => {
    const { app, open, answerCompile, programs } = await openTab();
    open({ "Main.java": MAIN });
    void app().start("run");
    await settle();
    await app().stop();
    await answerCompile(compiled("Main"));
    expect(summarize(app()).text).toBe("Stopped");
    expect(programs.some((program) => program.last("launch"))).toBe(false);
  });

  test("Stop shows at once, and ends a worker that never answers", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN });
    const program = await launch();
    const stopped = app().stop();
    expect(app().phase).toBe("idle");
    await stopped;
    expect(program.closed).toBe(true);
  });

  test("a dead compiler ends the run, and the next run starts another", async () => {
    const { app, open, compilers, launch } = await openTab();
    open({ "Main.java": MAIN });
    void app().start("run");
    await settle();
    compilers[0].emit({ type: "failed", message: "Out of memory." });
    await settle();
    expect(app()).toMatchObject({ phase: "idle", failure: { of: "compiler", message: "Out of memory." } });
    await launch();
    expect(app()).toMatchObject({ phase: "running", failure: undefined });
  });

  test("what the program writes never replaces an edit made during the run", async () => {
    const { app, open, edit, launch } = await openTab();
    open({ "Main.java": MAIN, "a.txt": "a", "b.txt": "b", "c.txt": "c" });
    const program = await launch();
    edit("a.txt", "mine");
    edit("b.txt", "mine");
    const written = (text) => ["a.txt", "new.txt"].map((path) => ({ path, content: bytes(text) }));
    program.emit({ type: "files", written: written("1").slice(1), deleted: [] });
    program.emit({ type: "exited", status: 0, written: written("2"), deleted: ["b.txt", "c.txt"] });
    expect(Object.fromEntries(app().files)).toEqual({
      "Main.java": MAIN,
      "a.txt": "mine",
      "a-2.txt": bytes("2"),
      "b.txt": "mine",
      "new.txt": bytes("2"),
    });
  });
});

describe("debugging", () => {
  test("Play steps at its speed, until a breakpoint", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN });
    const program = await launch();
    await pauseAt(program, 2, { a: 1 });
    expect(summarize(app()).text).toBe("Paused at Main.java:2");
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const steps = () => program.sent.filter(({ type }) => type === "step");
    const pause = (reason) => program.emit({ type: "paused", reason, thread: 1, breakpoints: [], threads: [] });
    await app().play();
    expect(steps()).toMatchObject([{ kind: "into", thread: 1 }]);
    pause("step");
    vi.advanceTimersByTime(999);
    expect(steps()).toHaveLength(1);
    vi.advanceTimersByTime(1);
    pause("breakpoint");
    vi.advanceTimersByTime(5000);
    expect([steps().length, app().playing]).toEqual([2, false]);
  });

  test("a chosen lambda and a library's line reach the program in its own terms", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": "class Main {\n  void f() { g(to -> 1, x -> { // c\n x(); }, y -> 2, z -> 3); }\n}" });
    app().putBreakpoint({ path: "Main.java", line: 2, lambda: 1, enabled: true });
    app().putBreakpoint({ path: "Main.java", line: 3, lambda: 3, enabled: true });
    app().putBreakpoint({ path: "JDK!/java/util/List.java", line: 9, enabled: true });
    expect((await launch()).last("launch").launch.breakpoints.map(({ id, ...rest }) => rest)).toEqual([
      { path: "Main.java", line: 2, only: { lambda: 1, of: 1 } },
      { path: "Main.java", line: 3 },
      { path: "java/util/List.java", attached: true, line: 9 },
    ]);
  });

  test("after an edit, the editor and the running program each keep their own line numbers", async () => {
    const { app, open, edit, launch } = await openTab();
    open({ "Main.java": MAIN });
    app().toggleBreakpoint("Main.java", 2);
    const program = await launch();
    edit("Main.java", `// new\n${MAIN}`);
    app().toggleBreakpoint("Main.java", 4);
    expect(app().breakpoints.map(({ line }) => line)).toEqual([3, 4]);
    expect(program.last("setBreakpoints").breakpoints.map(({ line }) => line)).toEqual([2, 3]);

    await pauseAt(program, 3, { a: 5 });
    const marks = marksOf(app(), "Main.java", app().edits.get("Main.java").after);
    expect(marks.execution.line).toBe(4);
    expect([...marks.values]).toEqual([[3, "a = 5"]]);
  });

  test("a breakpoint moves to the line where the VM bound it, and merges with one that is there", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN });
    for (const line of [1, 2, 4]) app().toggleBreakpoint("Main.java", line);
    const [a, b, c] = app().breakpoints.map(({ id }) => id);
    const breakpoints = [
      { id: a, state: "bound", line: 2, movedFrom: 1 },
      { id: b, state: "bound", line: 2 },
      { id: c, state: "noCode", line: 4 },
    ];
    const program = await launch();
    const stale = [
      { id: a, state: "bound", line: 3 },
      { id: b, state: "bound", line: 4, movedFrom: 3 },
    ];
    program.emit({ type: "breakpoints", breakpoints: stale });
    expect(app().breakpoints.map(({ line }) => line)).toEqual([1, 2, 4]);
    program.emit({ type: "breakpoints", breakpoints });
    expect(app().breakpoints.map(({ line }) => line)).toEqual([2, 4]);
    expect(app().statuses.get(c).state).toBe("noCode");
  });
});

describe("watching", () => {
  test("a HotSwap mode raises the stress level, and a lower level ends the mode", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN });
    const program = await launch();
    app().setHotSwap({ hotswap: 4 });
    expect(program.last("setWatching").watching.stress).toEqual({ level: 3, hotswap: 4, tested: "" });
    app().setStressLevel(2);
    expect(program.last("setWatching").watching.stress).toEqual({ level: 2, hotswap: 0, tested: "" });
    expect(() => app().setHotSwap({ hotswap: 5 })).toThrow("no HotSwap mode 5");
  });

  test("a level chosen during the compile reaches the launch", async () => {
    const { app, open, answerCompile, programs } = await openTab();
    open({ "Main.java": MAIN });
    void app().start("run");
    await settle();
    app().setStressLevel(3);
    await answerCompile(compiled("Main"));
    expect(programs.at(-1).last("launch").launch.settings.watching.stress.level).toBe(3);
  });

  test("a loaded agent follows a rename, and the program cannot write over it", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN, "a.js": "mine" });
    app().loadAgent("a.js", "x");
    app().renamePath("a.js", "b.js");
    const program = await launch();
    expect(program.last("launch").launch.settings.agents).toEqual([{ path: "b.js", source: "mine", options: "x" }]);
    program.emit({ type: "exited", status: 0, written: [{ path: "b.js", content: bytes("theirs") }], deleted: [] });
    expect([app().files.get("b.js"), app().files.get("b-2.js")]).toEqual(["mine", bytes("theirs")]);
  });
});

describe("consent", () => {
  test("a dropped script that replaces a loaded agent does not run", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN, "a.js": "mine" });
    app().loadAgent("a.js", "");
    const asked = app().openFiles([incoming("a.js", "theirs")]);
    await vi.waitFor(() => expect(app().dialog?.kind).toBe("confirm"));
    app().dialog.answer(true);
    await asked;
    expect(app().files.get("a.js")).toEqual(bytes("theirs"));
    expect((await launch()).last("launch").launch.settings.agents).toBeUndefined();
  });

  test("a program can write neither the settings nor a name that leads an export out of its folder", async () => {
    const { app, open, launch } = await openTab();
    open({ "Main.java": MAIN });
    const paths = [".vitrine/workspace.json", "..\\up.txt", "C:\temp.txt", "C:\nemp.txt", "fine.txt"];
    const written = paths.map((path) => ({ path, content: bytes(path) }));
    (await launch()).emit({ type: "exited", status: 0, written, deleted: [] });
    const kept = ["workspace.json", ".._up.txt", "C:_emp.txt", "C:_emp-2.txt", "fine.txt"];
    expect([...app().files].slice(1)).toEqual(kept.map((path, i) => [path, bytes(paths[i])]));
  });
});

describe("profiling", () => {
  const results = (ticks) => ({ ...update(""), profiler: { on: true, profile: drawnProfile(`main\n  f 1 ${ticks}`) } });

  test("Profile takes main, follows changes at once, and is not carried into the next run", async () => {
    const { app, open, programs, answerCompile } = await openTab();
    open({ "Main.java": MAIN });
    void app().startProfiling();
    await answerCompile(compiled("Main"));
    const program = programs.findLast((worker) => worker.last("launch"));
    expect(program.last("launch").launch.profiling.roots).toEqual(["Main.main"]);
    app().addPattern("roots", "Main.f");
    expect(program.last("setProfiling").settings.roots).toEqual(["Main.f"]);

    program.emit(results(5));
    program.emit({ type: "exited", status: 0, written: [], deleted: [] });
    app().showRewritten(0);
    expect(program).toMatchObject({
      closed: false,
      sent: expect.arrayContaining([{ type: "getRewrittenBytecode", node: 0 }]),
    });
    await app().start("run");
    expect(program.closed).toBe(true);
    expect(programs.findLast((worker) => worker.last("launch")).last("launch").launch.profiling).toBeUndefined();
    expect(app().passingSnapshots).toMatchObject([{ name: "Previous results", profile: results(5).profiler.profile }]);
  });

  test("settings and snapshots come back, and no snapshot replaces another", async () => {
    const tab = await openTab();
    tab.open({ "Main.java": MAIN });
    const program = await tab.launch();
    tab.app().configureProfiler({ scheme: "eager", markers: ["Main.f"] });
    const paths = [5, 7].map((ticks) => {
      program.emit(results(ticks));
      return tab.app().saveSnapshot("slow");
    });
    await tab.app().saveWorkspace();

    const { app } = await openTab(tab.database);
    expect(app().profileSettings).toMatchObject({ scheme: "eager", markers: ["Main.f"] });
    app().showSnapshot(paths[0]);
    app().compareWith(paths[1]);
    expect([app().shownSnapshot, app().baseline]).toMatchObject([
      { name: "slow", profile: results(5).profiler.profile },
      { name: "slow-2", profile: results(7).profiler.profile },
    ]);
    app().removeFiles((path) => path === paths[0]);
    expect(app().shownSnapshot).toBeUndefined();
  });
});

describe("files", () => {
  test("a new class joins its neighbours' package, and a taken name is refused", async () => {
    const { app, open } = await openTab();
    open({ "src/shop/Cart.java": "package com.shop;\nclass Cart {}" });
    app().createFile("src\\shop\\Item");
    expect(app().files.get("src/shop/Item.java")).toBe("package com.shop;\n\npublic class Item {\n}\n");
    expect(() => app().createFile("src/shop/Cart.java")).toThrow("already exists");
    expect(() => app().createFile("src/shop/Cart.java/x")).toThrow("both a file and a folder");
    expect(() => app().createFile("../x")).toThrow("leads out of the workspace");
  });

  test("breakpoints and tabs follow a renamed folder, and go with a deleted one", async () => {
    const { app, open } = await openTab();
    open({ "a/Main.java": MAIN, "ab.txt": "" });
    app().toggleBreakpoint("a/Main.java", 2);
    app().renamePath("a", "b/c");
    expect(app()).toMatchObject({ view: { active: "b/c/Main.java" }, breakpoints: [{ path: "b/c/Main.java" }] });
    const deleted = app().deletePath("b");
    app().dialog.answer(true);
    await deleted;
    expect([[...app().files.keys()], app().breakpoints, app().view.open]).toEqual([["ab.txt"], [], []]);
  });

  test("a program takes the place of an untouched sample, and a data file joins it", async () => {
    const { app } = await openTab();
    await app().openFiles([incoming("Mine.java", MAIN)]);
    expect([...app().files.keys()]).toEqual(["Mine.java"]);
    await app().openWorkspace(sampleWorkspace(SAMPLES[1]));
    await app().openFiles([incoming("in.txt", "1")]);
    expect([...app().files.keys()]).toEqual(["Links.java", "Node.java", "in.txt"]);
  });

  test("nothing replaces the user's work without a yes", async () => {
    const { app, edit } = await openTab();
    edit("Cart.java", "mine");
    for (const replace of [
      () => app().openWorkspace(sampleWorkspace(SAMPLES[1])),
      () => app().openFiles([incoming("Cart.java", "theirs")]),
    ]) {
      const asked = replace();
      await vi.waitFor(() => expect(app().dialog?.kind).toBe("confirm"));
      app().showDialog(undefined);
      await asked;
      expect(app().files.get("Cart.java")).toBe("mine");
    }
  });
});

describe("saving", () => {
  const saved = (tab) => vi.waitFor(() => expect(tab.app().unsaved).toBe(false));
  const reaches = (tab, state) => vi.waitFor(() => expect(tab.app().saving.state).toBe(state));

  test("a workspace that the first release stored opens whole", async () => {
    const manifest = {
      format: "vitrine-workspace",
      version: 1,
      name: "Mine",
      edited: true,
      breakpoints: [{ path: "a/Main.java", line: 2, enabled: false }],
      run: { mainClass: "Main", arguments: "x", vmOptions: "-ea", seed: 3 },
      view: { open: ["a/Main.java", "lib.jar"], active: "lib.jar" },
      watching: { events: ["Exception"], logLibrary: true, stress: { level: 1, hotswap: 0, tested: "" } },
      agents: [{ path: "agent.js", options: "o" }],
    };
    const files = new Map(Object.entries({ "a/Main.java": MAIN, "agent.js": "", "lib.jar": bytes("PK") }));
    const name = crypto.randomUUID();
    const upgrade = (database) => ["state", "files"].map((store) => database.createObjectStore(store));
    const database = await openDB(name, 1, { upgrade });
    await database.put("state", { revision: 7, manifest }, "current");
    for (const [path, content] of files) await database.put("files", content, path);

    const { app } = await openTab(name);
    expect(workspaceOf(app())).toMatchObject({ manifest, files });
    app().openFile("a/Main.java");
    await app().saveWorkspace();
    expect((await database.get("state", "current")).revision).toBe(7);
  });

  test("files, breakpoints and settings come back", async () => {
    const first = await openTab();
    first.open({ "Main.java": MAIN, "data.bin": Uint8Array.of(0, 255), "old.txt": "" });
    await saved(first);
    first.app().renamePath("old.txt", "new.txt");
    first.app().toggleBreakpoint("Main.java", 3);
    first.app().configureRun({ seed: 9 });
    await saved(first);
    const { app } = await openTab(first.database);
    expect(app().files).toEqual(first.app().files);
    expect(app()).toMatchObject({ breakpoints: [{ line: 3 }], run: { seed: 9 }, edited: true });
  });

  test("a second tab writes over the first only when told to, and looking around is no conflict", async () => {
    const first = await openTab();
    first.edit("Cart.java", "one");
    await saved(first);
    const second = await openTab(first.database);
    second.app().openFile("Item.java");
    await second.app().saveWorkspace();
    first.edit("Cart.java", "two");
    await saved(first);

    second.edit("Item.java", "three");
    await reaches(second, "conflict");
    expect((await openTab(first.database)).app().files).toEqual(first.app().files);
    await second.app().saveWorkspace({ overwrite: true });
    expect((await openTab(first.database)).app().files).toEqual(second.app().files);
  });

  test("a full disk keeps the last good workspace whole, and the next try saves everything", async () => {
    const tab = await openTab();
    tab.open({ "a.txt": "a" });
    await saved(tab);
    const full = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
      throw new DOMException("full", "QuotaExceededError");
    });
    tab.app().renamePath("a.txt", "b.txt");
    await reaches(tab, "failed");
    expect(tab.app()).toMatchObject({ unsaved: true, saving: { reason: "The browser's storage is full." } });
    expect([...(await openTab(tab.database)).app().files.keys()]).toEqual(["a.txt"]);

    full.mockRestore();
    await tab.app().saveWorkspace();
    expect([...(await openTab(tab.database)).app().files.keys()]).toEqual(["b.txt"]);
  });

  test("a workspace of a newer release is left alone", async () => {
    const database = crypto.randomUUID();
    await new WorkspaceStorage(database).save({ files: new Map([["a", "b"]]), manifest: { version: 2 } });
    const tab = await openTab(database);
    tab.edit("Cart.java", "x");
    await tab.app().saveWorkspace();
    expect((await openTab(database)).app().saving).toEqual({
      state: "unreadable",
      reason: expect.stringMatching(/newer/),
    });
  });
});
