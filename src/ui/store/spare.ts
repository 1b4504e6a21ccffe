import type { ProgressEvent, VmSettings } from "../../protocol/index.ts";
import { Program } from "../workers/program.ts";
import { DEFAULT_RELEASE } from "../workspace/releases.ts";
import { type Overrides, vmSettings } from "./launch.ts";
import { nextRelease } from "./release.ts";
import type { Slice } from "./state.ts";

/** Switches are often flipped several in a row, and each change of settings costs a boot. */
const SETTLE_MS = 500;

export interface SpareSlice {
  /** The download or boot of the VM that the next or present run uses. */
  vmProgress: ProgressEvent | undefined;
  /** Boots a VM ahead of the next run. javac starts once that is done, so as not to slow the first click. */
  prepareSpare(overrides?: Overrides): void;
  takeSpare(settings: VmSettings): Program;
}

export const spareSlice: Slice<SpareSlice> = ({ set, get, subscribe, services }) => {
  let spare: Program | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const boot = (settings: VmSettings): Program =>
    new Program(services.connectProgram, services.imageUrl(settings.release), settings);

  function discard(): void {
    spare?.close();
    spare = undefined;
  }

  subscribe((state, before) => {
    const same = (["run", "watching", "agents"] as const).every((key) => state[key] === before[key]);
    if (!spare || (same && nextRelease(state) === nextRelease(before) && state.files.size === before.files.size))
      return;
    clearTimeout(timer);
    timer = setTimeout(() => spare && get().phase !== "compiling" && get().prepareSpare(), SETTLE_MS);
  });

  return {
    vmProgress: undefined,

    prepareSpare(overrides) {
      const { javac } = get();
      let settings: VmSettings;
      try {
        settings = vmSettings(get(), overrides);
      } catch {
        return; // Run reports options that cannot be read.
      }
      if (JSON.stringify(spare?.settings) === JSON.stringify(settings)) return;
      discard();
      // javac says what is missing.
      if (!services.images[settings.release ?? DEFAULT_RELEASE]) return get().startJavac();
      spare = boot(settings);
      spare.listener = (event) => {
        // Only the first boot is worth the user's attention: nobody waits for the later ones.
        if (javac === "off") set({ vmProgress: event.type === "progress" ? event : undefined });
        // A run starts a new VM, which meets the same failure in plain view.
        if (event.type === "failed") discard();
        if (event.type === "ready" && get().javac === "off") get().startJavac();
      };
    },

    takeSpare(settings) {
      if (spare?.settings.release !== settings.release) discard();
      const program = spare ?? boot(settings);
      spare = undefined;
      return program;
    },
  };
};
