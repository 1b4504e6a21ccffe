import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { expect, onTestFinished } from "vitest";
import { imageFileSystem, JavacSession, ProgramSession } from "../../../dist/node/sessions.js";
import { root } from "../../../tools/paths.ts";

// Not vm.js's `openImage`: a VM knows only its own bundle's errors.
function openImage(folder) {
  const read = (name) => readFileSync(join(root, "public", folder, name));
  return imageFileSystem(JSON.parse(read("manifest.json")), (name) => inflateSync(read(name)));
}

const FOLDERS = { 17: "runtime", 25: "runtime-25" };
const images = {};

/** The page's end of a worker. Messages are copied, as they are between threads. */
class Client {
  events = [];
  #unread = 0;
  #wake = () => {};
  #session;

  constructor(Session) {
    this.#session = new Session({
      loadImage: async (url) => (images[url] ??= openImage(url)),
      yieldThen: (callback) => void setImmediate(callback),
      post: (event) => {
        this.events.push(structuredClone(event));
        this.received(event);
        this.#wake();
      },
    });
  }

  received(_event) {}

  send(command) {
    this.#session.handle(structuredClone(command));
  }

  /** The next event that has one of the types, or that passes the test. */
  async next(...wanted) {
    for (;;) {
      while (this.#unread < this.events.length) {
        const event = this.events[this.#unread++];
        if (wanted.some((each) => (typeof each === "string" ? each === event.type : each(event)))) return event;
        if (event.type === "exited") throw new Error(`The program ended: ${this.text("stdout")}${this.text("stderr")}`);
      }
      const last = this.events.findLast(({ type }) => type !== "superseded");
      if (last?.type === "failed") throw new Error(last.detail ?? last.message);
      await new Promise((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  all(type) {
    return this.events.filter((event) => event.type === type);
  }

  text(stream) {
    const chunks = this.all("update").flatMap(({ output }) => output);
    return chunks.map((chunk) => (chunk.stream === stream ? chunk.text : "")).join("");
  }
}

export const settings = { jars: [], vmOptions: [] };

export class ProgramClient extends Client {
  acknowledges = true;
  pause;
  /** A `JavacClient`, for evaluations that need one. */
  javac;

  constructor(guess = settings) {
    super(ProgramSession);
    this.send({ type: "boot", imageUrl: FOLDERS[guess.release ?? 17], settings: guess });
    onTestFinished(() => {
      this.send({ type: "stop" });
      expect(this.text("stderr")).not.toContain("The agent debugger failed");
    });
  }

  received(event) {
    if (event.type === "paused") this.pause = event;
    if (event.type === "compileExpression") this.javac.compileExpression(event).then((answer) => this.send(answer));
    if (event.type === "update" && this.acknowledges) setImmediate(() => this.send({ type: "acknowledge" }));
  }

  launch(launch) {
    this.send({ type: "launch", launch: { mode: "debug", settings, args: [], files: [], breakpoints: [], ...launch } });
    return this;
  }

  /** Resolves with `paused` or `exited`. */
  stands() {
    return this.next("paused", "exited");
  }

  resume() {
    this.send({ type: "resume" });
    return this.stands();
  }

  step(kind, more = {}) {
    this.send({ type: "step", kind, thread: this.pause.thread, ...more });
    return this.stands();
  }

  async ask(query, params) {
    const id = this.events.length;
    this.send({
      type: "request",
      id,
      query,
      params: { thread: this.pause?.thread, depth: 0, start: 0, count: 100, ...params },
    });
    const reply = await this.next((event) => event.type === "reply" && event.id === id);
    if ("error" in reply) throw new Error(reply.error);
    return reply.result;
  }

  /** The value's text, or the error. */
  async evaluate(expression, params) {
    const { value, error } = await this.ask("evaluate", { expression, ...params });
    return error ?? value?.text;
  }

  /** A frame's values by name. */
  async variables(params) {
    const { variables } = await this.ask("variables", params);
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }
}

export class JavacClient extends Client {
  #expressions = Promise.resolve();

  #release;

  /** The release is that of its expressions. */
  constructor(release = 17, images = FOLDERS) {
    super(JavacSession);
    this.#release = release;
    this.send({ type: "start", images });
  }

  /** The answers come in order, and a program may ask again before it has the last. */
  compileExpression(request) {
    this.#expressions = this.#expressions.then(() => {
      this.send({ ...request, release: this.#release });
      return this.next("expressionCompiled");
    });
    return this.#expressions;
  }

  async compile(workspace, more = {}) {
    const id = this.events.length;
    this.send({
      type: "compile",
      id,
      files: Object.entries(workspace).map(([path, content]) => ({ path, content })),
      ...more,
    });
    return (await this.next((event) => event.type === "compiled" && event.id === id)).result;
  }
}
