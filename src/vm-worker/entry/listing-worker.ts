import type { ListingCommand, ListingEvent } from "../../protocol/index.ts";
import { javaHome } from "../host/image-file-system.ts";
import { JImage } from "../host/jimage.ts";
import { browserSurroundings } from "./browser.ts";
import { listClass } from "./listing.ts";
import { failedEvent } from "./surroundings.ts";

const { post, loadImage } = browserSurroundings<ListingEvent>();
const images = new Map<string, JImage>();

async function jdkClass(imageUrl: string, name: string): Promise<Uint8Array> {
  const modules =
    images.get(imageUrl) ?? new JImage(await loadImage(imageUrl, "run", () => {}), `${javaHome}/lib/modules`);
  images.set(imageUrl, modules);
  const found = modules.findClass(name.replaceAll(".", "/"));
  if (!found) throw new Error(`the class library has no ${name}`);
  return found.bytes;
}

self.onmessage = async ({ data: { id, imageUrl, subject } }: MessageEvent<ListingCommand>) => {
  try {
    const bytes = typeof subject === "string" ? await jdkClass(imageUrl, subject) : subject;
    post({ type: "listed", id, listing: listClass(bytes) });
  } catch (error) {
    post({ type: "refused", id, message: failedEvent(error).message });
  }
};
