import type { Console } from "./host.ts";

/** Standard input that is pushed to the VM. */
export class InputQueue implements Pick<Console, "read" | "available"> {
  private readonly parts: Uint8Array[] = [];
  private length = 0;
  private ended = false;

  push(bytes: Uint8Array): void {
    if (this.ended || bytes.length === 0) return;
    this.parts.push(bytes);
    this.length += bytes.length;
  }

  end(): void {
    this.ended = true;
  }

  /** Forgets that many bytes, as if they had been read. */
  skip(count: number): void {
    for (let left = count; left > 0 && this.length > 0; ) left -= this.read(new Uint8Array(left));
  }

  /** As a terminal does, it gives no more at once than was pushed at once. */
  read(into: Uint8Array): number {
    if (this.length === 0) return this.ended ? -1 : 0;
    const [first] = this.parts;
    const count = Math.min(first.length, into.length);
    into.set(first.subarray(0, count));
    if (count < first.length) this.parts[0] = first.subarray(count);
    else this.parts.shift();
    this.length -= count;
    return count;
  }

  available(): number {
    return this.length === 0 && this.ended ? -1 : this.length;
  }
}
