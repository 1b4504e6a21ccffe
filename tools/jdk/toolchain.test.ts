import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../scratch.ts";
import { findToolchain, type Search } from "./toolchain.ts";

function jdk(home: string, version: string, { system = "Linux", jmods = true } = {}) {
  return {
    [`${home}/release`]: `JAVA_VERSION="${version}"\nOS_NAME="${system}"\n`,
    ...Object.fromEntries(["java", "javac", "jlink"].map((tool) => [`${home}/bin/${tool}`, "#!/bin/sh\n"])),
    ...(jmods ? { [`${home}/jmods/java.base.jmod`]: "" } : {}),
  };
}

/** A machine with these files, and a stand-in for Adoptium on loopback. */
async function machine(files: Record<string, string>, fault?: "checksum" | "cut" | "status" | "empty") {
  const archive = execFileSync("tar", ["-czf", "-", "jdk-17.0.9+9"], {
    cwd: scratchFolder(jdk("jdk-17.0.9+9", "17.0.9")),
  });
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    if (request.url !== "/jdk.tar.gz") {
      const checksum = createHash("sha256")
        .update(fault === "checksum" ? "something else" : archive)
        .digest("hex");
      const assets = [{ binary: { package: { name: "jdk.tar.gz", link: `${api}/jdk.tar.gz`, checksum } } }];
      response.writeHead(fault === "status" ? 503 : 200).end(JSON.stringify(fault === "empty" ? [] : assets));
    } else if (fault === "cut") {
      response
        .writeHead(200, { "Content-Length": archive.length })
        .write(archive.subarray(0, 9), () => response.destroy());
    } else {
      response.end(archive);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const api = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const root = scratchFolder(files);
  const search: Search = {
    environment: {},
    folders: [join(root, "jvm"), join(root, "absent")],
    platform: { os: "linux", architecture: "x64" },
    downloads: join(root, "downloads"),
    api,
  };
  return { root, search, requests };
}

test("JAVA_HOME comes first, then PATH, then the usual folders", async () => {
  const { root, search, requests } = await machine({
    ...jdk("home", "17.0.1"),
    ...jdk("path", "17.0.2"),
    ...jdk("jvm/usual", "17"),
  });
  const version = async (environment: Search["environment"]) =>
    (await findToolchain({ ...search, environment })).library.version;
  expect(await version({ JAVA_HOME: join(root, "home"), PATH: join(root, "path/bin") })).toBe("17.0.1");
  expect(await version({ PATH: join(root, "path/bin") })).toBe("17.0.2");
  expect(await version({})).toBe("17");
  expect(requests).toEqual([]);
});

test("another release, and a JDK without jmods, are passed over", async () => {
  const { root, search } = await machine({
    ...jdk("home", "21.0.1"),
    ...jdk("jvm/a", "17.0.2", { jmods: false }),
    ...jdk("jvm/b", "1.8.0_171"),
    ...jdk("jvm/c", "17.0.3"),
  });
  const { tools } = await findToolchain({ ...search, environment: { JAVA_HOME: join(root, "home") } });
  expect(tools.home).toBe(join(root, "jvm/c"));
});

test("a JDK 25 needs no jmods, and its variable comes before JAVA_HOME", async () => {
  const { root, search } = await machine({
    ...jdk("home", "25.0.1"),
    ...jdk("named", "25.0.2", { jmods: false }),
    "named/lib/modules": "",
  });
  const environment = { JAVA_HOME: join(root, "home"), VITRINE_JDK_25: join(root, "named") };
  expect((await findToolchain({ ...search, environment }, 25)).library.version).toBe("25.0.2");
  await expect(findToolchain(search, 25)).rejects.toThrow(/holds no JDK 25.*openjdk-25-jdk-headless/s);
});

test("with no JDK, Temurin is fetched, and only once", async () => {
  const { search, requests } = await machine({});
  const toolchain = await findToolchain(search);
  expect(toolchain.tools).toMatchObject({ version: "17.0.9", home: join(search.downloads, "temurin-17-linux-x64") });
  expect(await findToolchain(search)).toEqual(toolchain);
  expect(requests).toEqual([
    "/v3/assets/latest/17/hotspot?os=linux&architecture=x64&image_type=jdk&vendor=eclipse",
    "/jdk.tar.gz",
  ]);
  expect(readdirSync(search.downloads)).toEqual(["temurin-17-linux-x64"]);
});

test("a Mac uses its own tools with Linux's modules", async () => {
  const { search, requests } = await machine(jdk("jvm/zulu.jdk/Contents/Home", "17.0.4", { system: "Darwin" }));
  const { tools, library } = await findToolchain({ ...search, platform: { os: "mac", architecture: "aarch64" } });
  expect([tools.system, library.system]).toEqual(["Darwin", "Linux"]);
  expect(requests[0]).toContain("os=linux&architecture=x64");
});

test.each([
  ["checksum", /SHA-256 checksum of jdk\.tar\.gz is [0-9a-f]{64}, and should be/],
  ["cut", /Fetching Temurin failed/],
  ["status", /status 503/],
  ["empty", /no build for linux on x64/],
] as const)("a fetch that fails (%s) keeps nothing, and says what to install", async (fault, reason) => {
  const { search } = await machine({ "downloads/.keep": "" }, fault);
  const { message } = await findToolchain(search).catch((error) => error);
  expect(message).toMatch(reason);
  expect(message).toContain("apt install openjdk-17-jdk-headless");
  expect(readdirSync(search.downloads)).toEqual([".keep"]);
});
