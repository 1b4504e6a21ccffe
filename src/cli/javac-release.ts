import type { Console } from "../vm-worker/host/host.ts";
import { DEFAULT_RELEASE, type JavaRelease, NEWEST_RELEASE } from "../vm-worker/host/java-release.ts";
import { isMeantForNewest } from "../vm-worker/javac/release-choice.ts";
import type { JavacCommand } from "./arguments.ts";
import { hasImage } from "./host/node-image.ts";

/** javac's status for errors in the sources. */
const ERRORS = 1;

/** Runs javac to its end, and gives its exit status. */
type Attempt = (release: JavaRelease, console: Console) => Promise<number>;

/** The release that javac's arguments ask for, if they name a level of the language. */
function releaseInArguments(args: readonly string[]): JavaRelease | undefined {
  const levels = [...args.join(" ").matchAll(/(?:^| )(?:--release|--?source|--?target)[ =]([\d.]+)/g)];
  if (levels.length === 0) return undefined;
  return levels.some(([, level]) => Number(level) > DEFAULT_RELEASE) ? NEWEST_RELEASE : DEFAULT_RELEASE;
}

/** Compiles on 17 and, where nothing names a release and the sources fail there, on 25. Only one of the two is heard. */
export async function compileOnFittingRelease(
  command: JavacCommand,
  console: Console,
  attempt: Attempt,
): Promise<number> {
  const named = command.release ?? releaseInArguments(command.args);
  // An agent watches one VM.
  if (named || command.agents.length > 0 || !hasImage(NEWEST_RELEASE))
    return attempt(named ?? DEFAULT_RELEASE, console);

  const quietly = async (release: JavaRelease) => {
    const written: [1 | 2, Buffer][] = [];
    const write: Console["write"] = (stream, bytes) => void written.push([stream, Buffer.from(bytes)]);
    const status = await attempt(release, { ...console, write });
    const text = Buffer.concat(written.map(([, bytes]) => bytes)).toString();
    return { status, written, places: text.match(/^.*\.java:\d+:(?= error| compiler\.err)/gm) ?? [] };
  };
  let chosen = await quietly(DEFAULT_RELEASE);
  if (chosen.status === ERRORS && chosen.places.length > 0) {
    const newest = await quietly(NEWEST_RELEASE);
    if (newest.status === 0 || isMeantForNewest(chosen.places, newest.places)) chosen = newest;
  }
  for (const [stream, bytes] of chosen.written) console.write(stream, bytes);
  return chosen.status;
}
