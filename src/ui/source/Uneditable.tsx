import { FileQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { app } from "../app-store.ts";
import { formatBytes } from "../format.ts";
import { isJar, isSource, splitEntryPath } from "../workspace/paths.ts";
import { firstInvalidLine, MAX_EDITABLE_BYTES } from "../workspace/text.ts";
import { JarSummary } from "./JarSummary.tsx";

const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  macintosh: "Mac Roman",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  "utf-16le": "Unicode",
};

/** Stands in for the editor where a file is not text that it can show. */
export function Uneditable({ path, bytes }: { path: string; bytes: Uint8Array }): ReactNode {
  if (isJar(path) && !splitEntryPath(path)) return <JarSummary path={path} bytes={bytes} />;
  if (isSource(path) && bytes.length <= MAX_EDITABLE_BYTES) {
    return (
      <div className="empty-state">
        <FileQuestion aria-hidden />
        <p>
          {path} is not valid UTF-8, from line {firstInvalidLine(bytes)}. Choose the encoding that it was saved in.
        </p>
        <form
          className="with-icon"
          onSubmit={(event) => {
            event.preventDefault();
            const encoding = String(new FormData(event.currentTarget).get("encoding"));
            void app().attempt(() => app().decodeFile(path, encoding));
          }}
        >
          <select name="encoding" aria-label="Encoding" className="button">
            {Object.entries(ENCODINGS).map(([name, region]) => (
              <option key={name} value={name}>
                {region} ({name})
              </option>
            ))}
          </select>
          <button type="submit" className="button primary">
            Convert
          </button>
        </form>
      </div>
    );
  }
  const why = bytes.length > MAX_EDITABLE_BYTES ? "is too large to edit" : "is not UTF-8 text";
  return (
    <div className="empty-state">
      <FileQuestion aria-hidden />
      <p>
        {path} ({formatBytes(bytes.length)}) {why}. The program can read it.
      </p>
      <button type="button" className="button" onClick={() => app().downloadFile(path)}>
        Download
      </button>
    </div>
  );
}
