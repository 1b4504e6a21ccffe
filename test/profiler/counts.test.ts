import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { parseProfileOptions } from "../../src/agents/profile/options.ts";
import { CAPABILITIES, Session } from "../../src/agents/profile/session.ts";
import { traceAgent } from "../../src/agents/trace/index.ts";
import { isExhaustive } from "../harness/commands.ts";
import { recordingOf, scenarios, sourcesIn } from "./scenarios.ts";
import { javac, pathsOf, runnerIn, scratchFolder, shortName } from "./support.ts";

const folder = scratchFolder();
const { execute, profile } = runnerIn(folder);
beforeAll(() => javac("-d", folder, ...sourcesIn("counted")));

const fullName = (method) => `${method.class}.${method.method}${method.descriptor}`;
const known = new Map();

function profileOf(name, scheme, vmOptions) {
  const { main, root, spawned } = scenarios.find((each) => each.name === name);
  const options = `root=${root},scheme=${scheme},include=counted.*,getters=on,empty=on,spawned=${spawned ? "on" : "off"}`;
  if (vmOptions) return profile(main, options, [], vmOptions);
  if (!known.has(options)) known.set(options, profile(main, options));
  return known.get(options);
}

const COMPARED = ["dispatch", "indirect"];

describe.each(scenarios)("$name", (scenario) => {
  const isCompared = isExhaustive || COMPARED.includes(scenario.name);

  test.each(isCompared ? ["eager", "lazy", "total"] : ["lazy"])(
    "%s counts what HotSpot's MethodEntry does",
    (scheme) => {
      const { methods, run } = profileOf(scenario.name, scheme);
      const lines = methods.map((method) => `${fullName(method)} ${method.calls}\n`);
      expect(lines.sort().join("")).toBe(readFileSync(recordingOf(scenario), "utf8"));
      expect(run.log).toEqual([]);
    },
  );

  if (!isCompared) return;
  test("the schemes give one tree, with the same ticks, and each instruments no more than the next", () => {
    const [lazy, eager, total] = ["lazy", "eager", "total"].map((scheme) => profileOf(scenario.name, scheme));
    for (const other of [eager, total]) {
      expect(pathsOf(other)).toEqual(pathsOf(lazy));
      expect(other.tree.selfTicks).toEqual(lazy.tree.selfTicks);
    }
    expect(eager.instrumented).toEqual(expect.arrayContaining(lazy.instrumented));
    expect(total.instrumented).toEqual(expect.arrayContaining(eager.instrumented));
  });
});

test("leaves alone what no root can reach, and lazily what no entered method can", () => {
  const untouched = (name, scheme) => {
    const instrumented = profileOf(name, scheme).instrumented.map(fullName);
    return profileOf(name, "total")
      .instrumented.filter((each) => !instrumented.includes(fullName(each)))
      .map(shortName);
  };
  const unreachable = untouched("dispatch", "eager");
  const expected = ["Dispatch.main", "Dispatch.onlyOutside", "Dispatch$Square.neverCalled", "Dispatch$Unrelated.area"];
  expect(unreachable).toEqual(expect.arrayContaining(expected));
  expect(untouched("dispatch", "lazy").filter((name) => !unreachable.includes(name))).toEqual([
    "Dispatch.behindNotTaken",
  ]);
  expect(untouched("indirect", "eager")).toContain("Indirect.reflectedOutside");
});

test("shows an initializer under the call that caused it, and goes on in the right place after an exception", () => {
  const paths = pathsOf(profileOf("abrupt", "lazy")).map((path) => path.replace(/lambda\$root\$\d/, "λ"));
  expect(paths).toEqual(
    expect.arrayContaining([
      "main > Abrupt.root > Abrupt.attempt > Abrupt.λ > Abrupt$Parent.<clinit> > Abrupt.checked 1",
      "main > Abrupt.root > Abrupt.attempt > Abrupt$Resource.close 13",
      "main > Abrupt.root > Abrupt.checked 1",
    ]),
  );
});

test("gives each spawned thread a tree of its own", () => {
  const { labels } = profileOf("spawned", "lazy");
  expect(labels.map(({ name }) => name).sort()).toEqual([
    "Thread-1",
    "Thread-2",
    "Thread-3",
    "Thread-4",
    "main",
    "pool-1-thread-1",
  ]);
});

test("a method's own ticks are its entries and its loops' rounds, whatever other threads do", () => {
  const { methods } = profileOf("threads", "lazy");
  const ticks = Object.fromEntries(methods.map((each) => [each.method, [each.selfTicks, each.totalTicks]]));
  expect(ticks).toMatchObject({ step: [500, 500], work: [501, 1001] });
});

test.each([
  ["abrupt", { compilation: "compiled" }],
  ["dispatch", { compilation: "compiled", deoptimizeALot: true }],
  ["spawned", { compilation: "interpreted" }],
])("%s has the same tree and ticks with %j", (name, vmOptions) => {
  const [compiled, usual] = [profileOf(name, "lazy", vmOptions), profileOf(name, "lazy")];
  expect(pathsOf(compiled)).toEqual(pathsOf(usual));
  expect(compiled.tree.selfTicks).toEqual(usual.tree.selfTicks);
});

test("a tree that keeps running full loses nothing", () => {
  const { settings } = parseProfileOptions("root=counted.Dispatch.root,include=counted.*,getters=on,empty=on");
  let small: unknown;
  const onLoad = (env) => {
    env.addCapabilities(CAPABILITIES);
    env.on("VMInit", () => {
      const session = new Session(env, settings, { capacity: 32 });
      env.on("VMDeath", () => {
        small = session.profile();
      });
    });
  };
  expect(execute("counted.Dispatch", [[{ name: "small", onLoad }]]).log).toEqual([]);
  const { methods, tree } = profileOf("dispatch", "lazy");
  const exact = ({ selfNs, totalNs, ...rest }) => rest;
  expect(small.methods.map(exact)).toEqual(methods.map(exact));
  expect(pathsOf(small)).toEqual(pathsOf(profileOf("dispatch", "lazy")));
  expect(small.tree.totalTicks).toEqual(tree.totalTicks);
});

test.each([
  [
    "Abrupt",
    "framepop=counted.Abrupt.descend,break=counted.Abrupt.after:38+counted.Abrupt.descend:42,watch=counted.Abrupt$Early.value",
  ],
  ["Spawning", "break=counted.Spawning.runOnThread:30"],
])(
  "%s runs the same with probes: its output, its schedule, and every event that another agent gets",
  (name, requests) => {
    const trace = [traceAgent, `events=all+ClassRedefine,include=counted.*,${requests}`];
    const plain = execute(`counted.${name}`, [trace]);
    const points = `stopwatch:counted.${name}:17-43`;
    const { run, stopwatches } = profile(`counted.${name}`, `root=counted.*,getters=on,points=${points}`, [trace]);
    const events = ({ log }) => log.filter((line) => !/^{"event":"(Compiled|Dynamic)/.test(line));
    expect(stopwatches[0].hits).toBeGreaterThan(0);
    expect(plain.log.filter((line) => line.includes("Breakpoint")).length).toBeGreaterThan(0);
    expect(events(run)).toEqual(events(plain));
    expect([run.output, run.stats]).toEqual([plain.output, plain.stats]);
  },
);
