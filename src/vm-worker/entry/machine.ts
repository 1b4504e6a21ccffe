import type { CompiledClass, HotSwapCommand } from "../../protocol/index.ts";
import { type Checkpoint, salvageMemory } from "../checkpoint.ts";
import type { FileSystem } from "../host/file-system.ts";
import type { Console } from "../host/host.ts";
import { InputQueue } from "../host/input-queue.ts";
import { MemoryFileSystem } from "../host/memory-file-system.ts";
import type { Memory } from "../memory/memory.ts";
import type { Piece } from "../memory/pieces.ts";
import type { VmOptions } from "../options.ts";
import { momentOf } from "../recording/moment.ts";
import { sharingCopier } from "../recording/pages.ts";
import type { Replica, Snapshot } from "../recording/recording.ts";
import { type Tape, TapeHead, type TapeMode, type TapePosition } from "../recording/tape.ts";
import { Vm } from "../vm.ts";
import { memoryHost } from "./memory-host.ts";

/** What all machines of one run share. */
export interface Workshop {
  readonly image: FileSystem;
  readonly tape?: Tape | undefined;
  readonly spareMemories: Memory[];
}

export interface Swap {
  readonly command: HotSwapCommand;
  /** All of the workspace's after it, under the names that the VM knows. */
  readonly classes: CompiledClass[];
}

/** What the user has done to the program so far. */
export interface History {
  readonly edits: number;
  readonly swaps: readonly Swap[];
  /** Why a link could not bring another worker here. */
  readonly obstacle?: string | undefined;
}

interface Saved {
  readonly checkpoint: Checkpoint;
  readonly files: MemoryFileSystem;
  readonly position: TapePosition | undefined;
  readonly history: History;
}

const MOST_SPARES = 2;
/** For a checkpoint's plain data, its lists of metadata and of pages. */
const BYTES_PER = { checkpoint: 200_000, class: 150, method: 8, piece: 16 };

/** A VM with its files and its console, and no agents. */
export class Machine implements Replica {
  readonly vm: Vm;
  readonly files: MemoryFileSystem;
  readonly input = new InputQueue();
  readonly head: TapeHead | undefined;
  history: History;
  onOutput: Console["write"] = () => {};
  private readonly workshop: Workshop;
  /** Of its latest snapshot, or of the one that it was restored from. */
  private pieces: readonly Piece[];

  constructor(workshop: Workshop, mode: TapeMode, start: Saved | { readonly options: Partial<VmOptions> }) {
    const saved = "checkpoint" in start ? start : undefined;
    const now = (): number => this.fileTimeMs();
    const ticks = (): number => this.vm.scheduler.state.ticks;
    this.workshop = workshop;
    this.head = workshop.tape && new TapeHead(workshop.tape, mode, ticks, saved?.position);
    this.files = saved?.files.clone({ now }) ?? new MemoryFileSystem({ now });
    this.history = saved?.history ?? { edits: 0, swaps: [] };
    this.pieces = saved?.checkpoint.pieces ?? [];
    const console: Console = {
      write: (stream, bytes) => this.onOutput(stream, bytes),
      read: (into) => this.input.read(into),
      available: () => this.input.available(),
    };
    const host = memoryHost(this.files, workshop.image, console, this.head);
    this.vm = new Vm(
      "checkpoint" in start
        ? { host, checkpoint: start.checkpoint, memory: workshop.spareMemories.pop() }
        : { host, options: start.options },
    );
  }

  get tapeOffset(): number {
    return this.head?.position.offset ?? 0;
  }

  snapshot(plainBytes = 0): Snapshot<this> {
    const { vm } = this;
    const checkpoint = vm.checkpoint(sharingCopier(vm, this.pieces, plainBytes));
    const { pieces, metadata, compiler } = checkpoint;
    const files = this.files.clone({ now: Date.now });
    this.pieces = pieces;
    return {
      moment: momentOf(vm),
      buffers: [
        ...pieces.flatMap(({ base, patch }) => [base, patch]).filter((bytes) => bytes !== undefined),
        ...new Set(compiler.code.entries.map(({ batch }) => batch.module)),
        ...files.buffers(),
      ],
      otherBytes:
        BYTES_PER.checkpoint +
        BYTES_PER.class * metadata.classes.length +
        BYTES_PER.method * metadata.methods.length +
        BYTES_PER.piece * pieces.length,
      restore: restorer(this.workshop, {
        checkpoint,
        files,
        position: this.head?.position,
        history: this.history,
      }) as () => this,
    };
  }

  discard(): void {
    const { spareMemories } = this.workshop;
    if (spareMemories.length < MOST_SPARES) spareMemories.push(salvageMemory(this.vm));
  }

  /** Not a reading of the clock, because files are also written between slices. */
  private fileTimeMs(): number {
    const { head } = this;
    if (!head || head.mode === "off") return Date.now();
    // The first folders are older than the VM.
    return (this.vm as Vm | undefined)?.life.state.launch ? this.vm.clock.lastWallMs : head.epochMs;
  }
}

/** It stands apart so that a snapshot does not keep the machine alive that it was taken of. */
function restorer(workshop: Workshop, saved: Saved): () => Machine {
  return () => new Machine(workshop, "replay", saved);
}
