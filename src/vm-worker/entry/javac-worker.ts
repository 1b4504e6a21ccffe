import type { JavacCommand } from "../../protocol/index.ts";
import { browserSurroundings } from "./browser.ts";
import { JavacSession } from "./javac-session.ts";

const session = new JavacSession(browserSurroundings());
self.onmessage = ({ data }: MessageEvent<JavacCommand>) => session.handle(data);
