#!/usr/bin/env node
import { OptionError } from "../vm-worker/command-options.ts";
import { type Command, parseArguments } from "./arguments.ts";
import { CommandError } from "./failure.ts";
import { help } from "./help.ts";
import { packageVersion } from "./installation.ts";
import { supervise } from "./supervisor.ts";

async function perform(command: Command): Promise<void> {
  switch (command.kind) {
    case "run":
    case "explore":
    case "javac":
      return process.exit(await supervise(command));
    case "serve":
      // Loaded late, so that a run does not pay for the HTTP modules.
      return (await import("./serve.ts")).serve(command);
    case "help":
      return console.log(help.trimEnd());
    case "version":
      return console.log(`vitrine ${packageVersion()}`);
  }
}

try {
  await perform(parseArguments(process.argv.slice(2)));
} catch (error) {
  if (!(error instanceof OptionError || error instanceof CommandError)) throw error;
  console.error(`vitrine: ${error.message}`);
  if (error instanceof OptionError) console.error('"vitrine --help" lists the options.');
  process.exitCode = 1;
}
