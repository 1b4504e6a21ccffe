import { lineOf, sourceOf } from "./javac.ts";
import { ProgramClient } from "./sessions.ts";

/** A breakpoint on the line of a program that holds `text`. */
export const at = (name, text, more = {}) => ({ id: 1, path: `${name}.java`, line: lineOf(name, text), ...more });

export const placeOf = ({ frame }) => `${frame.className}.${frame.methodName}:${frame.line}`;

/** Breakpoints get their index as their id. */
export function debug(mainClass, classes, breakpoints, launch = {}) {
  const files = [{ path: `${mainClass}.java`, content: sourceOf(mainClass) }];
  const numbered = breakpoints.map((breakpoint, id) => ({ ...breakpoint, id }));
  return new ProgramClient().launch({ mainClass, classes, files, breakpoints: numbered, ...launch });
}

/** Runs to the end, and gives what `look` makes of each pause. */
export async function allStops(client, look = (stop) => stop) {
  const stops = [];
  for (let stop = await client.stands(); stop.type === "paused"; stop = await client.resume()) {
    stops.push(await look(stop));
  }
  return stops;
}

/** Goes on to a line, with no other breakpoint. */
export function goTo(client, name, text, more = {}) {
  client.send({ type: "setBreakpoints", breakpoints: [at(name, text, more)] });
  return client.resume();
}
