import { describeLevels } from "./under-stress.ts";

describeLevels([3]);
