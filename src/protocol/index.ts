/**
 * Everything that crosses between the page and its workers. Types only.
 *
 * The page names each worker by URL, which Vite bundles, and imports nothing else of the VM:
 *
 *     new Worker(new URL("../vm-worker/entry/program-worker.ts", import.meta.url), { type: "module" });
 *     new Worker(new URL("../vm-worker/entry/javac-worker.ts", import.meta.url), { type: "module" });
 *
 * The program's worker takes `ProgramCommand`s and posts `ProgramEvent`s. It runs one program and is then terminated,
 * so the page keeps a spare one booted. The javac worker takes `JavacCommand`s, posts `JavacEvent`s and lives as long
 * as the page. A third, `listing-worker.ts`, disassembles classes.
 * Messages may be posted at once after `new Worker`, and arrive in order.
 */
export type * from "./breakpoints.ts";
export type * from "./common.ts";
export type * from "./compiling.ts";
export type * from "./debugging.ts";
export type * from "./exploring.ts";
export type * from "./expressions.ts";
export type * from "./heap.ts";
export type * from "./hotswap.ts";
export type * from "./javac.ts";
export type * from "./listing.ts";
export type * from "./profiling.ts";
export type * from "./program.ts";
export type * from "./recording.ts";
export type * from "./requests.ts";
export type * from "./testing.ts";
export type * from "./watching.ts";
