import { once } from "node:events";
import { rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../tools/scratch.ts";
import { openedFiles } from "./serve.ts";
import { startServer } from "./server.ts";

async function serving(base = "/") {
  const folder = scratchFolder({
    "site/index.html": "page",
    "site/assets/app.js": "script",
    "work/shop/Café 1.java": "source",
    "work/lib/a.jar": "jar",
    "private.txt": "not for the page",
  });
  const files = openedFiles([join(folder, "work/shop/Café 1.java"), join(folder, "work/lib/a.jar")]);
  const server = await startServer({ folder: join(folder, "site"), base, files });
  onTestFinished(server.close);
  // Unlike fetch, this sends the path and the Host as they are given.
  const request = async (path: string, headers = {}) => {
    const [response] = await once(get(server.url, { path, headers }), "response");
    return { status: response.statusCode, type: response.headers["content-type"], body: await text(response) };
  };
  return { folder, request, url: server.url };
}

test("the site is served on loopback, under its base", async () => {
  const { request, url } = await serving("/a/b/");
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/a\/b\/$/);
  expect(await request("/a/b/?open")).toMatchObject({ status: 200, body: "page" });
  expect(await request("/a/b/assets/app.js")).toEqual({ status: 200, type: "text/javascript", body: "script" });
  expect((await request("/assets/app.js")).status).toBe(404);
});

test("named files are listed from their common folder, and read when asked for", async () => {
  const { request, folder } = await serving();
  const { files } = JSON.parse((await request("/opened/index.json")).body);
  expect(files.map(({ path }) => path)).toEqual(["shop/Café 1.java", "lib/a.jar"]);
  expect((await request(`/${files[0].url}`)).body).toBe("source");
  rmSync(join(folder, "work/lib/a.jar"));
  expect(await request(`/${files[1].url}`)).toMatchObject({ status: 404, body: "lib/a.jar can no longer be read.\n" });
});

test("nothing else is served, and a bad path does not end the server", async () => {
  const { request } = await serving();
  for (const path of ["/../private.txt", "/%2e%2e/private.txt", "/..%2fprivate.txt", "/opened/2", "/%", "/%00"]) {
    expect([path, (await request(path)).status]).toEqual([path, 404]);
  }
  expect((await request("/")).body).toBe("page");
});

test("a request for another host's name is refused", async () => {
  const { request } = await serving();
  expect((await request("/opened/0", { Host: "localhost.example" })).status).toBe(403);
  expect((await request("/opened/0", { Host: "localhost:9000" })).status).toBe(200);
});

test("a file that cannot be opened is named", () => {
  const folder = scratchFolder();
  expect(() => openedFiles([join(folder, "A.java")])).toThrow(/Cannot open .*A\.java: no such file or directory/);
  expect(() => openedFiles(["rnu"])).toThrow("neither a file nor a command");
});
