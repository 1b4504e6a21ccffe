import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** A file of the user's that the page opens. */
export interface OpenedFile {
  /** Its name in the workspace, with `/`. */
  readonly path: string;
  /** Where it is on this machine, or else its content. */
  readonly source: string | Buffer;
}

export interface ServerOptions {
  readonly folder: string;
  /** 0 takes any free port. */
  readonly port?: number;
  /** The path under which the folder appears, with a `/` at both ends. */
  readonly base?: string;
  readonly files?: readonly OpenedFile[];
}

export interface RunningServer {
  /** The folder's address, ending in `/`. */
  readonly url: string;
  close(): Promise<void>;
}

const loopback = "127.0.0.1";

/** Serves a folder on loopback, and `files` as `opened/index.json` lists them. It serves nothing else. */
export async function startServer({ folder, port = 0, base = "/", files = [] }: ServerOptions): Promise<RunningServer> {
  const serveFolder = sirv(folder, { dev: true, etag: true });
  const index = files.map(({ path }, number) => ({ path, url: `opened/${number}` }));
  const byUrl = new Map(index.map(({ url }, number) => [url, files[number]]));

  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const answer = (status: number, body: string | Buffer, type = "text/plain; charset=utf-8"): void => {
      response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
    };
    response.setHeader("X-Content-Type-Options", "nosniff").setHeader("Cross-Origin-Resource-Policy", "same-origin");
    // Another site can point a name of its own at this address, and so read from it. Its Host header gives it away.
    if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(request.headers.host ?? "")) {
      return answer(403, `Vitrine answers only to localhost and ${loopback}.\n`);
    }
    if (request.method !== "GET" && request.method !== "HEAD") return answer(405, "Only GET and HEAD are served.\n");
    if (!request.url?.startsWith(base)) return answer(404, "Not found.\n");

    const path = request.url.slice(base.length);
    if (path === "opened/index.json") return answer(200, JSON.stringify({ files: index }), "application/json");
    const opened = byUrl.get(path);
    if (Buffer.isBuffer(opened?.source)) return answer(200, opened.source, "application/octet-stream");
    if (opened) {
      return readFile(opened.source).then(
        (bytes) => answer(200, bytes, "application/octet-stream"),
        () => answer(404, `${opened.path} can no longer be read.\n`),
      );
    }
    request.url = `/${path}`;
    serveFolder(request, response, () => answer(404, "Not found.\n"));
  };

  const server = createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  await once(server.listen(port, loopback), "listening");
  return {
    url: `http://${loopback}:${(server.address() as AddressInfo).port}${base}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
