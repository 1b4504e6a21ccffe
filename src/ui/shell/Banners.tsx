import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { Action, Banner } from "../components/Banner.tsx";
import { ShareBanners } from "../share/ShareBanners.tsx";
import type { Workspace } from "../workspace/format.ts";

export function ExportButton({ other }: { other?: Workspace }): ReactNode {
  return (
    <Action onClick={() => app().attempt(() => app().exportWorkspace(other))}>
      {other ? "Export the saved one" : "Export as zip"}
    </Action>
  );
}

/** What the user must know until they have dealt with it. */
export function Banners(): ReactNode {
  return (
    <>
      <SavingBanner />
      <ShareBanners />
      <FailureBanner />
    </>
  );
}

function SavingBanner(): ReactNode {
  const saving = useApp((state) => state.saving);
  const overwrite = (): unknown => app().saveWorkspace({ overwrite: true });
  switch (saving.state) {
    case "conflict":
      return (
        <Banner message="Another tab has changed the workspace. This tab saves nothing until you choose a version.">
          <ExportButton />
          <Action onClick={() => app().loadWorkspace()}>Load the other tab's</Action>
          <Action onClick={overwrite}>Keep this tab's</Action>
        </Banner>
      );
    case "failed":
      return (
        <Banner message={`Your last changes are not saved. ${saving.reason} They are safe while this tab stays open.`}>
          <ExportButton />
          <Action onClick={() => app().saveWorkspace()}>Try again</Action>
        </Banner>
      );
    case "unreadable":
      return (
        <Banner message={`The saved workspace could not be opened, so this tab saves nothing. ${saving.reason}`}>
          <ExportButton />
          <Action onClick={overwrite}>Replace the saved workspace</Action>
        </Banner>
      );
    default:
      return null;
  }
}

function FailureBanner(): ReactNode {
  const failure = useApp((state) => state.failure);
  const hasOptions = useApp((state) => state.run.vmOptions.trim() !== "");
  const configure = useCommand("configure");
  const hasAgents = useApp((state) => state.agents.length > 0);
  const agents = useCommand("agents");
  if (!failure) return null;
  const ofProgram = failure.of === "program";
  return (
    <Banner
      message={`${ofProgram ? "The VM" : "The compiler"} has stopped. ${failure.message.replace(/\.?$/, ".")} Your files are safe.`}
      detail={failure.detail}
    >
      {ofProgram && hasOptions && <Action onClick={configure.run}>Change the VM options</Action>}
      {ofProgram && hasAgents && <Action onClick={agents.run}>Change the agents</Action>}
      <Action onClick={() => (ofProgram ? app().restart() : app().startJavac())}>Restart</Action>
      <Action onClick={() => app().dismissFailure()}>Dismiss</Action>
    </Banner>
  );
}
