import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { Action, Banner } from "../components/Banner.tsx";
import { inScratch } from "./commands.ts";

export function ShareBanners(): ReactNode {
  const scratch = useApp(inScratch);
  const problem = useApp((state) => state.shareProblem);
  const agents = useApp((state) => state.offeredAgents);
  return (
    <>
      {scratch && <ScratchBanner />}
      {problem && <Banner message={problem} onDismiss={() => app().dismissShareProblem()} />}
      {agents.length > 0 && (
        <Banner
          message={`This was shared with JavaScript that has not been run: ${agents.map(({ path }) => path).join(", ")}.`}
          onDismiss={() => app().dismissOfferedAgents()}
        >
          <Action onClick={() => app().openFile(agents[0].path)}>Read it</Action>
          <Action onClick={() => app().attempt(app().loadOfferedAgents)}>Load it…</Action>
        </Banner>
      )}
    </>
  );
}

function ScratchBanner(): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  const [keep, leave] = [useCommand("keepScratch"), useCommand("leaveScratch")];
  if (dismissed) return null;
  return (
    <Banner
      icon={Link2}
      message="This is a scratch copy of a shared workspace. It lasts as long as this tab, and your saved work is untouched."
      onDismiss={() => setDismissed(true)}
    >
      <Action onClick={keep.run}>{keep.title}</Action>
      <Action onClick={leave.run}>{leave.title}</Action>
    </Banner>
  );
}
