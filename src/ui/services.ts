import type { CompiledClass, JavaRelease } from "../protocol/index.ts";
import { jdkSourceReader } from "./library/jdk-sources.ts";
import type { Sample } from "./samples/catalog.ts";
import { browserAddress } from "./share/address.ts";
import type { Services } from "./store/state.ts";
import { connectTo } from "./workers/channel.ts";
import { classLister } from "./workers/lister.ts";
import { DEFAULT_RELEASE, folderFor } from "./workspace/releases.ts";
import { WorkspaceStorage } from "./workspace/storage.ts";

/** The names of each sample's classes, by its id. vite.config.ts lists them. */
declare const SAMPLE_CLASSES: Record<string, string[]>;
declare const RUNTIME_IMAGES: Services["images"];

/** Fetches a file of the site itself, wherever that is hosted. */
export async function fetchOwn(path: string): Promise<Response> {
  const response = await fetch(new URL(path, document.baseURI));
  if (!response.ok) throw new Error(`${path} could not be fetched: the server answered ${response.status}.`);
  return response;
}

async function sampleClasses({ id }: Sample): Promise<CompiledClass[]> {
  return Promise.all(
    SAMPLE_CLASSES[id].map(async (name) => ({
      name,
      bytes: new Uint8Array(await (await fetchOwn(`samples/${id}/${name}.class`)).arrayBuffer()),
      sourcePath: `${name.split("$")[0]}.java`,
    })),
  );
}

function download(name: string, content: string | Uint8Array | Blob): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const tabs = new BroadcastChannel("vitrine-workspace");
const imageUrl = (release: JavaRelease = DEFAULT_RELEASE): string =>
  new URL(`${folderFor("runtime", release)}/`, document.baseURI).href;

export const services: Services = {
  imageUrl,
  images: RUNTIME_IMAGES,
  address: browserAddress(),
  connectProgram: connectTo(
    () => new Worker(new URL("../vm-worker/entry/program-worker.ts", import.meta.url), { type: "module" }),
  ),
  connectJavac: connectTo(
    () => new Worker(new URL("../vm-worker/entry/javac-worker.ts", import.meta.url), { type: "module" }),
  ),
  connectExplorer: connectTo(
    () => new Worker(new URL("../vm-worker/entry/exploring-worker.ts", import.meta.url), { type: "module" }),
  ),
  listClass: classLister(
    connectTo(() => new Worker(new URL("../vm-worker/entry/listing-worker.ts", import.meta.url), { type: "module" })),
    imageUrl,
  ),
  readJdkSource: jdkSourceReader(fetchOwn),
  junit: {
    list: async () => ((await (await fetchOwn("junit/index.json")).json()) as { jars: string[] }).jars,
    read: async (name) => new Uint8Array(await (await fetchOwn(`junit/${name}`)).arrayBuffer()),
  },
  storage: new WorkspaceStorage(),
  otherTabs: {
    announceSave: () => tabs.postMessage("saved"),
    onSave: (listener) => tabs.addEventListener("message", listener),
  },
  sampleClasses,
  download,
};
