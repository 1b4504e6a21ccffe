import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import open from "open";
import type { ServeCommand } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { pageFolder } from "./installation.ts";
import { LocalRepository } from "./local-repository.ts";
import { dependenciesOf, filesIn } from "./project-folder.ts";
import { type OpenedFile, type RunningServer, startServer } from "./server.ts";

/** A browser keeps the workspace for one address, so the port stays the same from one start to the next. */
const usualPort = 8417;
const portsTried = 20;

/** Serves the page until the process is ended. */
export async function serve({ port, openBrowser, files }: ServeCommand): Promise<void> {
  const opened = openedFiles(files);
  if (!existsSync(join(pageFolder, "index.html"))) {
    throw new CommandError(`The page is not built (${pageFolder}). Run "npm run build".`);
  }
  const folder = files.find(isFolder);
  const libraries = dependenciesOf(opened, () => new LocalRepository(homedir(), process.env, folder));
  for (const line of libraries.report) console.error(line);
  const server = await listen(port, [...opened, ...libraries.files]);
  const name = folder === undefined ? "" : `=${encodeURIComponent(basename(resolve(folder)))}`;
  const url = opened.length > 0 ? `${server.url}?open${name}` : server.url;
  console.log(`Vitrine is at ${url}\nPress Ctrl+C to stop.`);
  if (openBrowser) await open(url).catch(() => console.error("No browser could be started. Open the address by hand."));
}

async function listen(port: number | undefined, files: OpenedFile[]): Promise<RunningServer> {
  for (let tried = 0; ; tried++) {
    const attempt = port ?? usualPort + tried;
    try {
      const server = await startServer({ folder: pageFolder, port: attempt, files });
      if (tried > 0)
        console.error(`Port ${usualPort} is in use. The browser keeps a separate workspace for each port.`);
      return server;
    } catch (error) {
      const inUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
      if (inUse && port === undefined && tried < portsTried) continue;
      const reason = inUse ? "it is in use" : (error as Error).message;
      throw new CommandError(`Cannot listen on port ${attempt}: ${reason}. Choose another with --port.`);
    }
  }
}

const isFolder = (name: string): boolean => statSync(name).isDirectory();

/**
 * Names the files from the nearest folder that holds them all, which keeps packages and equal names apart. A folder
 * that comes with JARs alone is the top, as it is its program's working folder.
 */
export function openedFiles(names: readonly string[]): OpenedFile[] {
  names.forEach(checkReadable);
  const named = [...new Set(names.map((name) => resolve(name)))];
  const others = named.filter((source) => !/\.jar$/i.test(source));
  const anchors = others.length === 1 && isFolder(others[0]) ? others : named;
  const folders = anchors.map((source) => (isFolder(source) ? source : dirname(source)));
  let top = folders[0] ?? "";
  const isOutside = (source: string) => relative(top, source).split(sep)[0] === "..";
  while (folders.some(isOutside)) top = dirname(top);
  const sources = named.flatMap((name) => (isFolder(name) ? filesIn(name).map((path) => join(name, path)) : name));
  if (names.length > 0 && sources.length === 0) throw new CommandError(`${names[0]} holds no files.`);
  return [...new Set(sources)].map((source) => ({
    path: isOutside(source) ? basename(source) : relative(top, source).replaceAll(sep, "/"),
    source,
  }));
}

function checkReadable(name: string): void {
  if (/^[a-z]+$/.test(name) && !existsSync(name)) {
    throw new CommandError(`"${name}" is neither a file nor a command. The commands are run and javac.`);
  }
  try {
    accessSync(name, constants.R_OK);
  } catch (error) {
    throw new CommandError(`Cannot open ${name}: ${reasonOf(error)}.`);
  }
  if (!statSync(name).isFile() && !isFolder(name)) throw new CommandError(`${name} is neither a file nor a folder.`);
}
