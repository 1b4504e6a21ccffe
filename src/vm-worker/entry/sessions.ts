/** The workers without the browser, built for the tests under Node as `dist/node/sessions.js`. */
export { imageFileSystem } from "../host/image-file-system.ts";
export { DEFAULT_OPTIONS } from "../options.ts";
export { JavacSession } from "./javac-session.ts";
export { ProgramSession } from "./program-session.ts";
