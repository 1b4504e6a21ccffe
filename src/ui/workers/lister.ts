import type { ClassListing, JavaRelease, ListingCommand, ListingEvent } from "../../protocol/index.ts";
import type { Channel, Connect } from "./channel.ts";

export type ListClass = (subject: ListingCommand["subject"], release: JavaRelease) => Promise<ClassListing>;

/** Disassembles in a worker, which starts with the first request and again after a crash. */
export function classLister(
  connect: Connect<ListingCommand, ListingEvent>,
  imageUrl: (release: JavaRelease) => string,
): ListClass {
  const waiting = new Map<number, (event: ListingEvent) => void>();
  let channel: Channel<ListingCommand> | undefined;
  let nextId = 0;

  function onEvent(event: ListingEvent): void {
    for (const [id, answer] of waiting) {
      if (event.type !== "failed" && event.id !== id) continue;
      waiting.delete(id);
      answer(event);
    }
    if (event.type !== "failed") return;
    channel?.close();
    channel = undefined;
  }

  return (subject, release) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, (event) => (event.type === "listed" ? resolve(event.listing) : reject(new Error(event.message))));
      channel ??= connect(onEvent);
      channel.post({ id, imageUrl: imageUrl(release), subject });
    });
}
