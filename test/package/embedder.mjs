// Runs beside the installed package, and checks what docs/embedding.md promises.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { StartError, start } from "vitrine-jvm";
import { AgentError } from "vitrine-jvm/agent";
import "vitrine-jvm/page";

const refused = (args, message, settings) =>
  assert.rejects(start(args, settings), (error) => error instanceof StartError && message.test(error.message));
await refused(["-Xnope", "Echo"], /-Xnope/);
await refused([], /nothing to run/);
await refused(["-agentpath:a.js", "Echo"], /call attach/);
await refused(["-agentlib:trace=events=Nope", "Echo"], /Nope/);
await refused(["Echo"], /nowhere is not a folder/, { cwd: "nowhere" });
await refused(["Latin.java"], /Latin.java:1: error: .*not valid UTF-8/, { cwd: "work" });

const stdin = new PassThrough();
const stdout = new PassThrough({ encoding: "utf8" });
const vm = await start(["Echo"], { cwd: "work", env: { GREETING: "hello" }, stdin, stdout });
const lines = stdout[Symbol.asyncIterator]();
const expectOutput = async (expected) => {
  let text = "";
  while (!text.endsWith("\n")) text += (await lines.next()).value;
  assert.equal(text, expected);
};

const idle = new AbortController();
const first = vm.run({ signal: idle.signal });
await assert.rejects(vm.run(), /running already/);
stdin.write("é\n");
await expectOutput("hello é\n");
idle.abort(new Error("enough"));
await assert.rejects(first, /enough/);

assert.throws(() => vm.attach({ name: "pauser", onLoad: (env) => env.suspendAllThreads() }), AgentError);
const messages = [];
const pauser = {
  name: "pauser",
  onLoad(env, options) {
    env.addCapabilities({ canSuspend: true });
    env.suspendAllThreads();
    env.log(`${options} ${env.phase}`);
    env.onCommand((command) => env.post(command + 1));
  },
};
const attachment = vm.attach(pauser, { options: "late", onMessage: (message) => messages.push(message) });
assert.throws(() => vm.attach(pauser), /attached already/);
attachment.send(41);
assert.deepEqual(messages, [42]);

const { ticks } = vm.stats();
const second = vm.run();
stdin.end("again\n");
await setTimeout(20);
assert.equal(vm.stats().ticks, ticks);
attachment.detach();
await expectOutput("hello again\n");
assert.deepEqual(await second, { exitCode: 3, stdout: "", stderr: "late live\n" });
assert.equal(readFileSync("work/echo.log", "utf8"), "é\nagain\n");
vm.dispose();

// This one is disposed in the middle of a native call, with a file open.
const descriptors = () => readdirSync("/dev/fd").length;
const before = descriptors();
const cut = await start(["-cp", ".", "Echo"], { cwd: "work", stdin: "x\n", stdout: { write: () => cut.dispose() } });
await assert.rejects(cut.run(), /disposed/);
assert.equal(descriptors(), before);
assert.throws(() => cut.stats(), /disposed/);
cut.dispose();
console.log("kept");
