import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import open from "open";
import type { ServeCommand } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { pageFolder } from "./installation.ts";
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
  const server = await listen(port, opened);
  const url = opened.length > 0 ? `${server.url}?open` : server.url;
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

/** Names the files from the nearest folder that holds them all, which keeps packages and equal names apart. */
export function openedFiles(names: readonly string[]): OpenedFile[] {
  names.forEach(checkReadable);
  const sources = [...new Set(names.map((name) => resolve(name)))];
  let top = dirname(sources[0] ?? "");
  const isOutside = (source: string) => relative(top, source).startsWith(`..${sep}`);
  while (sources.some(isOutside)) top = dirname(top);
  return sources.map((source) => ({ path: relative(top, source).replaceAll(sep, "/"), source }));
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
  if (!statSync(name).isFile())
    throw new CommandError(`${name} is not a file. Name the files to open, as in src/*.java.`);
}
