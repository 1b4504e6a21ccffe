import type { ExploreCommand } from "../../protocol/index.ts";
import { browserSurroundings } from "./browser.ts";
import { explore } from "./exploring.ts";

self.onmessage = ({ data }: MessageEvent<ExploreCommand>) => explore(data, browserSurroundings());
