import { median } from "d3-array";
import {
  type Benchmark,
  type Measurement,
  once,
  type Section,
  timeCommand,
  timeWorkload,
  VITRINE,
} from "./measuring.ts";

/** In megabytes. */
const SMALL = { live: 50, heap: 256 };
const LARGE = { live: 500, heap: 1024 };
const TINY = { live: 1, heap: 16 };
/** Enough for the old regions of the large heap to fill with dead sessions, and to be collected. */
const ROUNDS = 12;

const PRINT_PEAK_MEMORY = `data:text/javascript,import{isMainThread as m}from"node:worker_threads";import{writeSync as w}from"node:fs";
  if(m)process.on("exit",()=>w(1,"peak "+process.resourceUsage().maxRSS))`;

interface Run {
  readonly youngPauseMs: number;
  readonly peakMegabytes: number;
}

export function heapSections(classes: string): Section[] {
  const optionsFor = ({ live, heap }: typeof SMALL): string[] => [`-Xmx${heap}m`, `-Dlive=${live}`, "-cp", classes];
  const speed = (size: typeof SMALL): Benchmark => ({
    name: `Sessions, ${size.live} MB alive`,
    target: 2.5,
    processes: 1,
    baseline: () => timeMean(["java", "-XX:+UseSerialGC", ...optionsFor(size)]),
    vitrine: () => timeMean([...VITRINE, "run", ...optionsFor(size)]),
  });

  const observe = (size: typeof SMALL): (() => Run) =>
    once(() => {
      const [node, ...command] = [...VITRINE, "run", "-verbose:gc", ...optionsFor(size)];
      const log = timeCommand([
        node,
        "--import",
        PRINT_PEAK_MEMORY,
        ...command,
        "Measure",
        "Sessions",
        `${ROUNDS}`,
      ]).checksum;
      const pauses = log.slice(log.indexOf("System.gc()")).matchAll(/Pause Young .* ([\d.]+)ms/g);
      return {
        youngPauseMs: median(pauses, ([, ms]) => Number(ms)) as number,
        peakMegabytes: Number(log.split("peak ")[1]) / 1024,
      };
    });
  const [tiny, small, large] = [TINY, SMALL, LARGE].map(observe);
  const figure = (ms: number): Measurement => ({ ms, checksum: "" });
  const pauses: Benchmark = {
    name: `young pause, ${LARGE.live} MB alive`,
    target: 2,
    processes: 1,
    baseline: () => figure(small().youngPauseMs),
    vitrine: () => figure(large().youngPauseMs),
  };
  const memory = (size: typeof SMALL, run: () => Run): Benchmark => ({
    name: `memory, ${size.live} MB alive`,
    target: 1.3,
    processes: 1,
    baseline: () => figure(size.heap - TINY.heap),
    vitrine: () => figure(run().peakMegabytes - tiny().peakMegabytes),
  });

  return [
    { baseline: "HotSpot's serial collector", benchmarks: [speed(SMALL), speed(LARGE)] },
    { baseline: `${SMALL.live} MB alive`, benchmarks: [pauses] },
    { baseline: `-Xmx, above ${TINY.heap} MB`, unit: "MB", benchmarks: [memory(SMALL, small), memory(LARGE, large)] },
  ];
}

/** The fastest round would be one without a collection of the old objects. */
function timeMean(vm: readonly string[]): Measurement {
  return timeWorkload([...vm, "-Dmean=true"], "Sessions", ROUNDS);
}
