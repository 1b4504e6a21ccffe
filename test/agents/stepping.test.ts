import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { compileInto, compilePrograms } from "./support/javac.ts";
import { ProgramClient } from "./support/sessions.ts";

const KINDS = { i: "into", v: "over", o: "out", b: "instruction" };
const PLANS = {
  Calls: ["i", "v", "iio", "iiv", "b"],
  Throws: ["i", "v", "iio", "iivv", "b"],
  Lambdas: ["i", "v", "iio", "iiv"],
  Sorting: ["i", "iivo"],
  Numbers: ["i", "iivo"],
  Shapes: ["i", "iivo"],
  Switches: ["i", "iivo"],
  Generics: ["i", "iivo"],
  Resources: ["i", "iivo"],
  Trees: ["i", "iivo"],
};
const { folder, classes } = compilePrograms(Object.keys(PLANS));
compileInto(folder, [fileURLToPath(new URL("support/JdiSteps.java", import.meta.url))]);

async function jdiStops(mainClass, plans) {
  const { stdout } = await promisify(execFile)("java", ["-cp", folder, "JdiSteps", folder, mainClass, ...plans]);
  return stdout.trim().split(/\r?\n/);
}

/** Primitives and strings: of the frame, and of the arrays and the user's objects that it holds. */
async function plainValues(client, variables, opens) {
  const values = [];
  for (const { name, value } of variables) {
    if (["primitive", "string", "null"].includes(value.kind)) values.push(`${name}=${value.plain}`);
    const isOwn = value.kind === "object" && classes.some((each) => each.name.split("$").at(-1) === value.type);
    if (!opens || !value.children || !(isOwn || value.kind === "array")) continue;
    const children = await client.ask("children", { ref: value.children.ref });
    values.push(...(await plainValues(client, children.variables, false)).map((each) => `${name}.${each}`));
  }
  return values;
}

async function ownStops(mainClass, plan) {
  const client = new ProgramClient().launch({ mainClass, classes });
  const stops = [`plan ${plan}`];
  for (let stop = await client.stands(); stop.type === "paused"; ) {
    const { className, methodName, line, bci } = stop.frame;
    const values = await plainValues(client, (await client.ask("variables")).variables, true);
    const kind = KINDS[plan[(stops.length - 1) % plan.length]];
    stops.push(`${className}.${methodName}:${line}@${bci} [${values.sort().join(", ")}]`);
    stop = await client.step(kind === "out" && methodName === "main" ? "over" : kind);
  }
  return stops;
}

test.each(Object.entries(PLANS))("steps through %s as JDI does on HotSpot", async (mainClass, plans) => {
  const expected = jdiStops(mainClass, plans);
  const stops = [];
  for (const plan of plans) stops.push(...(await ownStops(mainClass, plan)));
  // HotSpot misses the first instruction of a method that a lambda's class calls.
  const comparable = (stop) => (mainClass === "Lambdas" ? stop.replace(/@[01] /, "@0 ") : stop);
  expect(stops.map(comparable)).toEqual((await expected).map(comparable));
  expect(stops.length).toBeGreaterThan(30);
});
