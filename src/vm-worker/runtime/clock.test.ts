import { expect, test } from "vitest";
import { VmClock } from "./clock.ts";

function clockOn(kind) {
  const world = { now: 500, ticks: 0 };
  const clock = new VmClock({
    options: { clock: kind },
    host: { clock: { monotonicMs: () => world.now, wallMs: () => 1_000_000 + world.now } },
    scheduler: { state: world },
    saved: (_, initial) => initial(),
  });
  return { world, clock, read: () => [clock.elapsedMs(), clock.wallMs()] };
}

test("the real clock stands still during a pause, and goes on from there", () => {
  const { world, clock, read } = clockOn("real");
  world.now += 10;
  clock.stop();
  world.now += 3000;
  expect(read()).toEqual([10, 1_000_510]);
  clock.start();
  world.now += 5;
  expect(read()).toEqual([15, 1_000_515]);
});

test("the virtual clock follows ticks alone, and a jump reaches its moment", () => {
  const { world, clock } = clockOn("virtual");
  world.now += 3000;
  world.ticks = 20_000;
  expect(clock.elapsedMs()).toBeCloseTo(1);
  clock.jumpTo(250.1);
  expect(clock.elapsedMs()).toBeGreaterThanOrEqual(250.1);
  expect(clock.elapsedMs()).toBeCloseTo(250.1);
});
