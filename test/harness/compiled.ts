// Runs before each test file of the project `agents`. Their programs are short, so in the default mode they would
// hardly ever meet compiled code.

import * as sessions from "../../dist/node/sessions.js";
import { DEFAULT_OPTIONS, parseVmOptions } from "../../dist/node/vm.js";

const mode = parseVmOptions([process.env.VITRINE_TEST_MODE ?? "-Xcomp"]);
for (const defaults of [DEFAULT_OPTIONS, sessions.DEFAULT_OPTIONS]) Object.assign(defaults, mode);
