import { FileQuestion } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { app, useApp } from "../app-store.ts";
import { formatBytes, formatCount } from "../format.ts";
import { isJar, isSource, splitEntryPath } from "../workspace/paths.ts";
import { MAX_EDITABLE_BYTES, whereInvalid } from "../workspace/text.ts";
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
  "utf-16be": "Unicode, big-endian",
};

function EncodingChoice({ path, bytes }: { path: string; bytes: Uint8Array }): ReactNode {
  const { encoding, line } = useMemo(() => whereInvalid(bytes), [bytes]);
  const files = useApp((state) => state.files);
  const all = [...files.keys()].filter((each) => isSource(each) && typeof files.get(each) !== "string");
  const convert = (form: HTMLFormElement | null, paths: string[]): void => {
    const chosen = String(new FormData(form ?? undefined).get("encoding"));
    void app().attempt(() => app().decodeFiles(paths, chosen));
  };
  return (
    <div className="empty-state">
      <FileQuestion aria-hidden />
      <p>
        {path} is not valid {encoding}, from line {line}. Choose the encoding that it was saved in.
      </p>
      <form
        className="with-icon encoding-choice"
        onSubmit={(event) => {
          event.preventDefault();
          convert(event.currentTarget, [path]);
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
        {all.length > 1 && (
          <button type="button" className="button" onClick={({ currentTarget }) => convert(currentTarget.form, all)}>
            Convert all {formatCount(all.length, "such file")}
          </button>
        )}
      </form>
    </div>
  );
}

/** Stands in for the editor where a file is not text that it can show. */
export function Uneditable({ path, bytes }: { path: string; bytes: Uint8Array }): ReactNode {
  if (isJar(path) && !splitEntryPath(path)) return <JarSummary path={path} bytes={bytes} />;
  if (isSource(path) && bytes.length <= MAX_EDITABLE_BYTES) return <EncodingChoice path={path} bytes={bytes} />;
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
