import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { app } from "../app-store.ts";
import { filesOfEvent } from "./pick.ts";

/** Takes files that are dropped anywhere on the page. */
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
