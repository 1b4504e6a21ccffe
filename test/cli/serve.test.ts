import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../tools/paths.ts";
import { scratchFolder } from "../../tools/scratch.ts";
import { printed, startVitrine, vitrine } from "./command.ts";

test("--version and --help", async () => {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  expect(await vitrine(["--version"])).toEqual(printed(`vitrine ${version}\n`));
  expect(await vitrine(["--help"])).toEqual(printed(expect.stringContaining("vitrine run [OPTION...] MAIN")));
});

test("vitrine FILE serves the page, the image and the file, and refuses a port in use", async () => {
  const cwd = scratchFolder({ "src/A.java": "class A {}" });
  const server = startVitrine(["--port", "0", "--no-open", "src/A.java"], { cwd });
  const url = new URL(/http:\S+/.exec(await server.printed("Ctrl+C"))[0]);
  const get = (path: string) => fetch(new URL(path, url));

  expect(url.search).toBe("?open");
  expect(await (await get("")).text()).toContain("<title>Vitrine");
  expect(await (await get("runtime/manifest.json")).json()).toMatchObject({ version: 1 });
  expect(await (await get("opened/index.json")).json()).toEqual({ files: [{ path: "A.java", url: "opened/0" }] });
  expect(await (await get("opened/0")).text()).toBe("class A {}");

  expect(await vitrine(["--port", url.port, "--no-open"])).toEqual({
    stdout: "",
    stderr: `vitrine: Cannot listen on port ${url.port}: it is in use. Choose another with --port.\n`,
    status: 1,
  });
});
