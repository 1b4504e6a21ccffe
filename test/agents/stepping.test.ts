import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { compilePrograms } from "./support/javac.ts";
import { ProgramClient } from "./support/sessions.ts";

const KINDS = { i: "into", v: "over", o: "out", b: "instruction" };
const PLANS = {
  Calls: ["i", "v", "iio", "iiv", "b"],
  Throws: ["i", "v", "iio", "iivv", "b"],
  Lambdas: ["i", "v", "iio", "iiv"],
};
const { folder, classes } = compilePrograms(Object.keys(PLANS));

async function jdiStops(mainClass, plans) {
  const tracer = fileURLToPath(new URL("support/JdiSteps.java", import.meta.url));
  const { stdout } = await promisify(execFile)("java", [tracer, folder, mainClass, ...plans]);
  return stdout.trim().split(/\r?\n/);
}

async function ownStops(mainClass, plan) {
  const client = new ProgramClient().launch({ mainClass, classes });
  const stops = [`plan ${plan}`];
  for (let stop = await client.stands(); stop.type === "paused"; ) {
    const { className, methodName, line, bci } = stop.frame;
    const values = Object.entries(await client.variables())
      .filter(([, { kind }]) => ["primitive", "string", "null"].includes(kind))
      .map(([name, { plain }]) => `${name}=${plain}`);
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
  expect(stops.length).toBeGreaterThan(50);
});
