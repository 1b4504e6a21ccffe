// Prints what Measure prints in the worker. Arguments: `run` or `debug`, the folder of classes, the file for javac, the workload.

import { Session } from "./session.ts";

const MILLIS = 10_000;

const [mode, folder, source, workload] = process.argv.slice(2);
const session = new Session();
await session.measure(mode === "debug" ? "debug" : "run", folder, source, workload, MILLIS);
console.log(session.output);
