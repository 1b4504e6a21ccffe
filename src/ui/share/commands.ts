import type { Command } from "../commands/commands.ts";
import { hasMoment } from "../store/moment.ts";
import type { AppState } from "../store/state.ts";

export const inScratch = ({ saving, embedded }: AppState): boolean => saving.state === "scratch" && !embedded;

export const sharingCommands = {
  share: { title: "Share…", run: (state) => state.showDialog({ kind: "share" }) },
  keepScratch: { title: "Keep as my workspace", enabled: inScratch, run: (state) => state.keepScratch() },
  leaveScratch: { title: "Back to my workspace", enabled: inScratch, run: (state) => state.leaveScratch() },
  openInFull: {
    title: "Open in Vitrine",
    enabled: ({ embedded }) => embedded,
    async run(state) {
      const links = await state.linksTo(await state.makeShare({ moment: hasMoment(state) }));
      if (links) open(links.link, "_blank", "noopener");
      else state.showDialog({ kind: "share" });
    },
  },
} satisfies Record<string, Command>;
