/** A seeded stream of 32-bit numbers: a Weyl sequence through MurmurHash3's finalizer. Its state is plain data. */
export class Random {
  private readonly state: { word: number };

  constructor(state: { word: number }) {
    this.state = state;
  }

  /** Streams with different numbers are unrelated, so that drawing from one never shifts another. */
  static initialState(seed: number, stream: number): { word: number } {
    return { word: mix(mix(seed | 0) + mix(Math.floor(seed / 2 ** 32) + stream)) };
  }

  next(): number {
    this.state.word = (this.state.word + 0x9e3779b9) | 0;
    return mix(this.state.word);
  }

  below(bound: number): number {
    return (this.next() >>> 0) % bound;
  }
}

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
