import { describeLevels } from "./under-stress.ts";

describeLevels([0, 1, 2]);
