import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { listFiles } from "../../tools/files.ts";
import { runProgram, vitrine } from "../cli/command.ts";
import { compiledFolder } from "./support.ts";

const cwd = compiledFolder("launching");

const ARGUMENTS = String.raw`# A comment, and then a quoted path
-cp "my lib/*" -javaagent:agent.jar=FIRST
-Dquoted='a "b" # c\t\\' -Dcontinued="one \
    two"   # Another
-Djdk.attach.allowAttachSelf=true
Launched inside`.replaceAll("\n", "\r\n");

const read = (path) => readFileSync(join(cwd, path));

function writeJar(path, manifest, classes, texts = {}) {
  const entries = [
    ...Object.entries({ "META-INF/MANIFEST.MF": `Manifest-Version: 1.0\n${manifest.join("\n")}\n`, ...texts }),
    ...listFiles(cwd).flatMap((file) => (classes?.test(file) ? [[file, read(file)]] : [])),
  ];
  writeFileSync(join(cwd, path), zipSync(Object.fromEntries(entries.map(([name, data]) => [name, Buffer.from(data)]))));
}

function signAndTamper(jar) {
  const options = "-J-XX:TieredStopAtLevel=1 -keystore keys -storepass for-a-test".split(" ");
  execFileSync("keytool", [...options, "-genkeypair", "-keyalg", "EC", "-dname", "CN=Shop"], { cwd, stdio: "pipe" });
  execFileSync("jarsigner", [...options, jar, "mykey"], { cwd });
  writeFileSync(join(cwd, jar), zipSync({ ...unzipSync(read(jar)), "changed.txt": Buffer.from("after") }));
}

test("argument files, wildcards, manifests, signatures, services and Java agents work as on HotSpot", async () => {
  mkdirSync(join(cwd, "my lib"));
  writeFileSync(join(cwd, "arguments"), ARGUMENTS);
  writeJar("my lib/main.jar", ["Class-Path: absent.jar ../signed%20plugin.jar"], /^(Launched|support)/);
  writeJar("my lib/versions.JAR", ["Multi-Release: true"], undefined, {
    "version.txt": "base",
    "META-INF/versions/11/version.txt": "eleven",
    "META-INF/versions/99/version.txt": "future",
  });
  writeJar("signed plugin.jar", ["Implementation-Version: 2.1"], /^plugin/, {
    "META-INF/services/java.lang.Runnable": "plugin.Service",
    "changed.txt": "before",
  });
  signAndTamper("signed plugin.jar");
  const powers = ["Can-Redefine-Classes: true", "Can-Retransform-Classes: true"];
  writeJar("agent.jar", ["Premain-Class: Rewriter", "Agent-Class: Rewriter", ...powers], /^Rewriter/);

  const args = ["@arguments", "@outside"];
  const [ours, theirs] = await Promise.all([vitrine(["run", ...args], { cwd }), runProgram("java", args, { cwd })]);
  expect(theirs).toMatchObject({ stdout: expect.stringContaining("FIRST SECOND Optional.EMPTY"), status: 0 });
  expect(ours).toEqual(theirs);
});
