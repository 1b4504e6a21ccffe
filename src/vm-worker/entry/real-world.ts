import type { Clock } from "../host/host.ts";

// The clock and the entropy that browsers and Node both have.

export const realClock: Clock = {
  wallMs: () => performance.timeOrigin + performance.now(),
  monotonicMs: () => performance.now(),
};

/** `crypto.getRandomValues` refuses more. */
const MOST_RANDOM_BYTES = 65536;

export function realEntropy(into: Uint8Array): void {
  for (let at = 0; at < into.length; at += MOST_RANDOM_BYTES) {
    into.set(crypto.getRandomValues(new Uint8Array(Math.min(MOST_RANDOM_BYTES, into.length - at))), at);
  }
}

export function realTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}
