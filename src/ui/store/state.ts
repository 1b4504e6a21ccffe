import type { StoreApi } from "zustand/vanilla";
import type {
  CompiledClass,
  ExploreCommand,
  ExploreEvent,
  JavacCommand,
  JavacEvent,
  JavaRelease,
  ProgramCommand,
  ProgramEvent,
} from "../../protocol/index.ts";
import type { ReadJdkSource } from "../library/jdk-sources.ts";
import type { Sample } from "../samples/catalog.ts";
import type { Address } from "../share/address.ts";
import type { RuntimeImage } from "../share/format.ts";
import type { Connect } from "../workers/channel.ts";
import type { ListClass } from "../workers/lister.ts";
import type { WorkspaceStorage } from "../workspace/storage.ts";
import type { AgentsSlice } from "./agents.ts";
import type { BreakpointsSlice } from "./breakpoints.ts";
import type { ClassesSlice } from "./classes.ts";
import type { CompilationsSlice } from "./compilations.ts";
import type { CompilerSlice } from "./compiler.ts";
import type { ConsoleSlice } from "./console.ts";
import type { EditorSlice } from "./editor.ts";
import type { EvaluationSlice } from "./evaluation.ts";
import type { EventsSlice } from "./events.ts";
import type { FilesSlice } from "./files.ts";
import type { FrameActionsSlice } from "./frame-actions.ts";
import type { FramePopsSlice } from "./frame-pops.ts";
import type { HeapSlice } from "./heap.ts";
import type { HotSwapSlice } from "./hotswap.ts";
import type { LibrarySlice } from "./library.ts";
import type { PersistenceSlice } from "./persistence.ts";
import type { ProfilerSlice } from "./profiler.ts";
import type { ProjectSlice } from "./project.ts";
import type { PromptSlice } from "./prompt.ts";
import type { RacesSlice } from "./races.ts";
import type { RecordingSlice } from "./recording.ts";
import type { ReleaseSlice } from "./release.ts";
import type { SessionSlice } from "./session.ts";
import type { SharingSlice } from "./sharing.ts";
import type { ShellSlice } from "./shell.ts";
import type { SnapshotsSlice } from "./snapshots.ts";
import type { SpareSlice } from "./spare.ts";
import type { StackSlice } from "./stack.ts";
import type { SteppingSlice } from "./stepping.ts";
import type { TestsSlice } from "./tests.ts";
import type { VariablesSlice } from "./variables.ts";
import type { WorkspaceSlice } from "./workspace.ts";

export type AppState = AgentsSlice &
  BreakpointsSlice &
  ClassesSlice &
  CompilationsSlice &
  CompilerSlice &
  ConsoleSlice &
  EditorSlice &
  EvaluationSlice &
  EventsSlice &
  FilesSlice &
  FrameActionsSlice &
  FramePopsSlice &
  HeapSlice &
  HotSwapSlice &
  LibrarySlice &
  PersistenceSlice &
  ProfilerSlice &
  ProjectSlice &
  PromptSlice &
  RacesSlice &
  ReleaseSlice &
  SessionSlice &
  SharingSlice &
  RecordingSlice &
  ShellSlice &
  SnapshotsSlice &
  SpareSlice &
  StackSlice &
  SteppingSlice &
  TestsSlice &
  VariablesSlice &
  WorkspaceSlice;

export type AppStore = StoreApi<AppState>;

/** All that the store needs of the browser, so that its tests need none. */
export interface Services {
  /** Those that the site was built with. */
  images: Partial<Record<JavaRelease, RuntimeImage>>;
  imageUrl(release?: JavaRelease): string;
  address: Address;
  connectProgram: Connect<ProgramCommand, ProgramEvent>;
  connectJavac: Connect<JavacCommand, JavacEvent>;
  connectExplorer: Connect<ExploreCommand, ExploreEvent>;
  listClass: ListClass;
  readJdkSource: ReadJdkSource;
  /** The site's JARs for tests, by their names. */
  junit: { list(): Promise<string[]>; read(name: string): Promise<Uint8Array> };
  storage: WorkspaceStorage;
  otherTabs: { announceSave(): void; onSave(listener: () => void): void };
  sampleClasses(sample: Sample): Promise<CompiledClass[]>;
  download(name: string, content: string | Uint8Array | Blob): void;
}

export type Slice<Part> = (context: {
  set: AppStore["setState"];
  get: AppStore["getState"];
  subscribe: AppStore["subscribe"];
  services: Services;
}) => Part;
