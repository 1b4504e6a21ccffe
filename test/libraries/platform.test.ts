import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { JAVA, run } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { compiledFolder } from "./support.ts";

const classes = compiledFolder("platform");

test("each module of the image works as on HotSpot", async () => {
  const theirs = await run([...JAVA, "-Djava.awt.headless=true", "-cp", classes, "Modules"]);
  expect(theirs.stdout).toContain("unsupported: 9");
  expect((await runEmbedded({ name: "Modules" }, classes)).outcome).toEqual(theirs);
});

test("what the VM cannot do fails as Java expects, and says why", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { outcome } = await runEmbedded({ name: "Refusals", args: [`${server.address().port}`] }, classes);
  expect(outcome).toMatchObject({ stderr: "", status: 0 });
  expect(outcome.stdout).toMatchInlineSnapshot(`
    "socket: SocketException: Vitrine has no network
    server: SocketException: Vitrine has no network
    datagrams: SocketException: Vitrine has no network
    channel: SocketException: Vitrine has no network
    unix channel: SocketException: Vitrine has no network
    asynchronous channel: SocketException: Vitrine has no network
    url: SocketException: Vitrine has no network
    http client: IOException: Vitrine has no network
    process: IOException: Vitrine cannot start processes
    watch: IOException: Vitrine cannot watch files for changes
    frame: HeadlessException: null
    swing: HeadlessException: null
    dialog: HeadlessException: Vitrine has no screen, and no fonts
    drawing: UnsatisfiedLinkError: 'void sun.java2d.SurfaceData.initIDs()': Vitrine cannot draw, and has no fonts, colour profiles or JPEG codec
    library: UnsatisfiedLinkError: no shop in java.library.path:
    native: UnsatisfiedLinkError: 'void Refusals.own()'
    "
  `);
});
