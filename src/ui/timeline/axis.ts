/**
 * One string concatenation can take more ticks than all the rest of a small program, so an even axis would push what
 * matters into a pixel. This one is even between landmarks, and gives a long gap between two of them less room.
 */
import { cumsum, pairs, range, tickStep } from "d3-array";
import { type ScaleLinear, scaleLinear } from "d3-scale";

const MOST_LANDMARKS = 32;
const LABEL_PIXELS = 110;

/** From the VM's ticks to pixels. */
export type TimeScale = ScaleLinear<number, number>;

/** Evenly spread, and no more than an axis has room for. */
export const fewOf = <T>(all: T[]): T[] =>
  range(0, all.length, Math.ceil(all.length / MOST_LANDMARKS)).map((index) => all[index]);

/** `landmarks` are in order. */
export function timeScale(ticks: [number, number], landmarks: number[], [left, right]: [number, number]): TimeScale {
  const [from, to] = ticks;
  const within = [...new Set(landmarks)].filter((each) => each > from && each < to);
  const knots = [from, ...fewOf(within), to];
  const places = [0, ...cumsum(pairs(knots, (a, b) => Math.cbrt(b - a)))];
  return scaleLinear(knots, places.map(scaleLinear([0, places[places.length - 1]], [left, right])));
}

/** Round numbers of ticks, at about even distances on the screen. */
export function labelsOf(x: TimeScale, width: number): number[] {
  const domain = x.domain();
  const round = (pixel: number): number => {
    const step = Math.max(tickStep(x.invert(pixel - 20), x.invert(pixel + 20), 2), 1);
    return Math.ceil(x.invert(pixel) / step) * step || 0;
  };
  const labels = new Set(range(0, width - LABEL_PIXELS / 2, LABEL_PIXELS).map(round));
  return [...labels].filter((ticks) => ticks >= domain[0] && ticks <= domain[domain.length - 1] && x(ticks) <= width);
}
