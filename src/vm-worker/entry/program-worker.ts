import type { ProgramCommand } from "../../protocol/index.ts";
import { browserSurroundings } from "./browser.ts";
import { ProgramSession } from "./program-session.ts";

const session = new ProgramSession(browserSurroundings());
self.onmessage = ({ data }: MessageEvent<ProgramCommand>) => session.handle(data);
