import { test } from "vitest";
import { scratchFolder } from "../../tools/scratch.ts";
import { sources } from "../harness/programs.ts";
import { expectJavacBytes } from "./suite.ts";

test("vitrine javac compiles all the programs to javac's bytes", () =>
  expectJavacBytes(sources, scratchFolder({}), 17));
