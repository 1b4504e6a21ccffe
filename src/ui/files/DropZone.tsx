import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { app } from "../app-store.ts";
import { filesOfEvent } from "./pick.ts";

/** Takes files that are dropped or pasted anywhere on the page. */
export function DropZone(): ReactNode {
  const [over, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Captured and stopped, or the editor would paste the file's text.
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      window.addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    on("dragover", () => setOver(true));
    on("dragleave", (event) => setOver(event.relatedTarget !== null));
    on("drop", (event) => {
      setOver(false);
      void app().attempt(async () => app().openFiles(await filesOfEvent(event)));
    });
    const paste = (event: ClipboardEvent): void => {
      const { files, types = [] } = event.clipboardData ?? {};
      // Text from an office program comes with a picture of itself.
      if (!files?.length || types.includes("text/html")) return;
      event.preventDefault();
      event.stopPropagation();
      void app().attempt(() => app().openFiles([...files].map((blob) => ({ path: blob.name, blob }))));
    };
    window.addEventListener("paste", paste, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  if (!over) return null;
  return (
    <div className="drop-zone">
      <Upload aria-hidden />
      Drop sources, classes, JARs, data files, a folder or a zip
    </div>
  );
}
