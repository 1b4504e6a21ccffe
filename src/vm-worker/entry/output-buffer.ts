import type { OutputChunk, UpdateEvent } from "../../protocol/index.ts";

/** Output that waits for the page. Beyond its capacity the oldest goes, and is counted. */
export class OutputBuffer {
  /** Where it is set, lines are stamped. */
  ticks: (() => number) | undefined;
  private readonly capacity: number;
  // A write can end in the middle of a character. A mark at the start is the program's own, and stays.
  private readonly decoders = {
    stdout: new TextDecoder("utf-8", { ignoreBOM: true }),
    stderr: new TextDecoder("utf-8", { ignoreBOM: true }),
  };
  private chunks: OutputChunk[] = [];
  private length = 0;
  private isAtLineStart = true;
  private dropped = { lines: 0, characters: 0 };

  constructor(capacity = 1 << 20) {
    this.capacity = capacity;
  }

  get isEmpty(): boolean {
    return this.length === 0;
  }

  write(stream: "stdout" | "stderr", bytes: Uint8Array): void {
    this.append(stream, this.decoders[stream].decode(bytes, { stream: true }));
  }

  append(stream: OutputChunk["stream"], text: string): void {
    if (text === "") return;
    const last = this.chunks.at(-1);
    const chunk = last?.stream === stream ? last : { stream, text: "" };
    if (chunk !== last) this.chunks.push(chunk);
    if (this.ticks) {
      chunk.ticks ??= [];
      const begun = text.slice(0, -1).split("\n").length - Number(chunk.ticks.length > 0 && !this.isAtLineStart);
      for (let count = 0; count < begun; count++) chunk.ticks.push(this.ticks());
    }
    chunk.text += text;
    this.isAtLineStart = text.endsWith("\n");
    this.length += text.length;
    // Trimming only now and then keeps a flood's cost in proportion to its length.
    if (this.length > 2 * this.capacity) this.trim();
  }

  take(): Pick<UpdateEvent, "output" | "dropped"> {
    this.trim();
    const taken = { output: this.chunks, dropped: this.dropped };
    this.chunks = [];
    this.length = 0;
    this.dropped = { lines: 0, characters: 0 };
    return taken;
  }

  private trim(): void {
    let emptied = 0;
    while (this.length > this.capacity) {
      const chunk = this.chunks[emptied];
      const end = cutAfter(chunk.text, this.length - this.capacity);
      const lines = chunk.text.slice(0, end).split("\n").length - 1;
      chunk.ticks?.splice(0, lines);
      this.dropped.lines += lines;
      this.dropped.characters += end;
      this.length -= end;
      chunk.text = chunk.text.slice(end);
      if (chunk.text === "") emptied++;
    }
    this.chunks.splice(0, emptied);
  }
}

/** Where to cut so that at least `count` characters go: at a line's end if one is near, never inside a character. */
function cutAfter(text: string, count: number): number {
  if (count >= text.length) return text.length;
  const lineEnd = text.slice(count - 1, count + Math.min(1000, (text.length - count) >> 1)).indexOf("\n");
  if (lineEnd >= 0) return count + lineEnd;
  return /[\udc00-\udfff]/.test(text[count]) ? count + 1 : count;
}
