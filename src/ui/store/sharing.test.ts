import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { shareIn } from "../share/format.ts";
import { readFragment } from "../share/link.ts";
import { readIncoming } from "../workspace/incoming.ts";
import { newWorkspace } from "../workspace/manifest.ts";
import { WorkspaceStorage } from "../workspace/storage.ts";
import { createAppStore } from "./create.ts";

const workspace = (name, files) => newWorkspace(name, new Map(Object.entries(files)));

/** A tab whose history is a list, and whose workers never answer. */
async function openTab({ database = crypto.randomUUID(), entries = [{ fragment: "" }], embedded = false } = {}) {
  const downloads = [];
  const connect = () => ({ post() {}, close() {} });
  let moved = () => {};
  const store = createAppStore({
    images: { 17: { id: "here", javaVersion: "17.0.15" }, 25: { id: "new", javaVersion: "25.0.1" } },
    imageUrl: () => "",
    address: {
      page: "https://example.org/",
      embedded,
      fragment: () => entries.at(-1).fragment,
      draft: () => entries.at(-1).draft,
      keepDraft: (draft) => Object.assign(entries.at(-1), { draft }),
      leave: (options) => entries.splice(options?.replace ? -1 : entries.length, 1, { fragment: "" }),
      onChange: (listener) => {
        moved = listener;
      },
    },
    connectProgram: connect,
    connectJavac: connect,
    storage: new WorkspaceStorage(database),
    otherTabs: { announceSave() {}, onSave() {} },
    sampleClasses: async () => [],
    download: (path, bytes) => downloads.push({ path, blob: new Blob([bytes]) }),
  });
  const app = store.getState;
  await app().followAddress();
  const saved = () => new WorkspaceStorage(database).load();
  const answer = async (yes) => (await vi.waitUntil(() => app().dialog, { interval: 1 })).answer(yes);
  return { app, database, entries, downloads, saved, answer, moved: () => moved() };
}

async function sender() {
  const tab = await openTab();
  tab.app().setWorkspace(workspace("Theirs", { "Main.java": "class Main {\n}\n", "spy.js": "export default {}" }));
  tab.app().toggleBreakpoint("Main.java", 2);
  tab.app().configureRun({ arguments: "a b", seed: 7 });
  tab.app().loadAgent("spy.js", "x=1");
  const share = await tab.app().makeShare({ moment: false });
  return { ...tab, share, fragment: new URL((await tab.app().linksTo(share)).link).hash };
}

async function owner() {
  const tab = await openTab();
  tab.app().setWorkspace(workspace("Mine", { "Mine.java": "class Mine {}" }));
  await tab.app().flushWorkspace();
  return tab;
}

test("a link opens as scratch, which outlasts a reload and replaces saved work only by consent", async () => {
  const [{ fragment }, { database, saved }] = [await sender(), await owner()];
  const before = await saved();
  const first = await openTab({ database, entries: [{ fragment }] });
  expect(first.app()).toMatchObject({ name: "Theirs", run: { seed: 7 }, breakpoints: [{ line: 2 }], agents: [] });
  first.app().createFile("Extra");
  await first.app().saveWorkspace({ overwrite: true });

  const { app, answer, entries } = await openTab({ database, entries: first.entries });
  expect([...app().files.keys()]).toContain("Extra.java");
  await Promise.all([app().keepScratch(), answer(false)]);
  expect(await saved()).toEqual(before);

  app().showDialog(undefined);
  await Promise.all([app().keepScratch(), answer(true)]);
  expect([...(await saved()).files.keys()]).toEqual(["Extra.java", "Main.java", "spy.js"]);
  expect(entries).toEqual([{ fragment: "" }]);
});

test("a shared file that comes during a save leaves that save whole, and Back leads to it", async () => {
  const [from, { app, saved, entries, moved }] = [await sender(), await owner()];
  await from.app().downloadShare(from.share);
  app().createFile("Late");
  await app().openFiles(from.downloads);
  expect(app()).toMatchObject({ name: "Theirs", saving: { state: "scratch" } });
  expect([...(await saved()).files.keys()]).toEqual(["Late.java", "Mine.java"]);
  entries.pop();
  moved();
  await vi.waitFor(() => expect(app()).toMatchObject({ name: "Mine", saving: { state: "saved" } }), { interval: 1 });
});

test("the sender's agent loads only after a yes", async () => {
  const { app, answer } = await openTab({ entries: [{ fragment: (await sender()).fragment }] });
  await Promise.all([app().loadOfferedAgents(), answer(false)]);
  expect(app().agents).toEqual([]);
  app().showDialog(undefined);
  await Promise.all([app().loadOfferedAgents(), answer(true)]);
  expect(app().agents).toEqual([{ path: "spy.js", options: "x=1" }]);
});

test("a cut-off link says so over the saved workspace, which an embedded page never opens", async () => {
  const [{ fragment }, { database }] = [await sender(), await owner()];
  const entries = [{ fragment: fragment.slice(0, 100) }];
  const shareProblem = expect.stringContaining("cut off");
  expect((await openTab({ database, entries })).app()).toMatchObject({ name: "Mine", shareProblem });
  const embedded = await openTab({ database, entries, embedded: true });
  expect(embedded.app()).toMatchObject({ name: "Untitled", saving: { state: "scratch" }, shareProblem });
});

test("a link and a file of version 1 open whole", async () => {
  const stored = (name) => readFileSync(new URL(`../../../e2e/shared/${name}`, import.meta.url));
  const share = await readFragment(stored("version-1.txt").toString());
  expect([...share.workspace.files.keys()].sort()).toEqual(["Courier.java", "Depot.java"]);
  expect(share).toMatchObject({
    image: { javaVersion: "17.0.9" },
    tab: "timeline",
    workspace: { manifest: { name: "Vanished parcel", otherBreakpoints: [{ kind: "exception", uncaught: true }] } },
    moment: { overrides: { main: "Depot", release: 17 }, files: share.workspace.files, recording: { length: 166 } },
  });
  const blob = new Blob([stored("version-1.vitrine.zip")]);
  expect(shareIn(await readIncoming([{ path: "shared.zip", blob }]))).toEqual(share);
});
