import { Zap } from "lucide-react";
import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { EmptyState } from "../components/Pane.tsx";
import { HotSwapStress } from "../events/StressStrip.tsx";
import { formatCount, withoutPackage } from "../format.ts";
import { hasUnappliedEdits, type Version } from "../store/hotswap.ts";
import { isLive } from "../store/session.ts";
import { codeOf } from "../workspace/class-path.ts";
import { DiffView } from "./DiffView.tsx";
import { differingPaths } from "./diff.ts";
import { Changes, GoBackButton, ObsoleteNote, RefusalNote } from "./VersionDetails.tsx";
import "./hotswap.css";

const EDITS = "edits";

export function HotSwapPanel(): ReactNode {
  const hasEdits = useApp((state) => isLive(state) && hasUnappliedEdits(state));
  const hasSwaps = useApp(({ versions }) => versions.length > 1);
  const { shortcut } = useCommand("hotSwap");
  if (hasEdits || hasSwaps) return <Versions hasEdits={hasEdits} />;
  return (
    <div className="column">
      <EmptyState icon={Zap} sampleId="savings">
        Each version of the running program shows here: edit its code, and apply the edits with {shortcut}.
      </EmptyState>
      <Stress />
    </div>
  );
}

function Stress(): ReactNode {
  return (
    <div className="strip swap-stress">
      <HotSwapStress />
    </div>
  );
}

function summaryOf({ number, code, changes }: Version, all: readonly Version[]): string {
  const twin = all.find((other) => differingPaths(other.code, code).length === 0);
  if (number === 1) return "As launched";
  if (twin && twin.number < number) return `Back to version ${twin.number}`;
  return changes.map(({ name }) => withoutPackage(name)).join(", ") || "Layout only";
}

function Versions({ hasEdits }: { hasEdits: boolean }): ReactNode {
  const versions = useApp((state) => state.versions);
  const frames = useApp((state) => state.obsoleteFrames);
  const refusal = useApp((state) => state.refusal);
  const running = useApp(isLive);
  const newest = hasEdits ? EDITS : `${versions.length}`;
  // A choice holds until there is something newer to show.
  const [choice, setChoice] = useState({ newest, value: newest });
  return (
    <Tabs.Root
      className="versions"
      orientation="vertical"
      value={choice.newest === newest ? choice.value : newest}
      onValueChange={(value) => setChoice({ newest, value })}
    >
      <div className="version-list">
        <Tabs.List aria-label="Versions">
          {hasEdits && (
            <Tabs.Trigger value={EDITS}>
              <strong>Your edits</strong>{" "}
              <span className={refusal ? "tag error push" : "tag push"}>{refusal ? "refused" : "not applied"}</span>
            </Tabs.Trigger>
          )}
          {versions.toReversed().map((version) => {
            const { number } = version;
            const old = frames.reduce((sum, frame) => sum + (frame.version === number ? frame.count : 0), 0);
            return (
              <Tabs.Trigger key={number} value={`${number}`}>
                <strong>Version {number}</strong>{" "}
                <span className="clip tone-muted">{summaryOf(version, versions)}</span>{" "}
                {running && number === versions.length && <span className="tag success push">current</span>}
                {old > 0 && <span className="tag push">{formatCount(old, "old frame")}</span>}
              </Tabs.Trigger>
            );
          })}
        </Tabs.List>
        <Stress />
      </div>
      <Tabs.Content value={EDITS}>
        <Edits />
      </Tabs.Content>
      {versions.map((version, index) => (
        <Tabs.Content key={version.number} value={`${version.number}`}>
          {frames
            .filter((frame) => version.number === frame.version || version.number === versions.length)
            .map((frame) => (
              <ObsoleteNote key={`${frame.thread.id} ${frame.height}`} frame={frame} />
            ))}
          <div className="version-body">
            <div>
              {index > 0 ? <Changes changes={version.changes} /> : <p>The program started with this code.</p>}
              <GoBackButton version={version} />
            </div>
            <div>{index > 0 && <DiffView before={versions[index - 1].code} after={version.code} />}</div>
          </div>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

function Edits(): ReactNode {
  const running = useApp(({ versions }) => versions[versions.length - 1]);
  const code = useApp(codeOf);
  const refusal = useApp((state) => state.refusal);
  const swapping = useApp((state) => state.swapping);
  const { shortcut, run } = useCommand("hotSwap");
  return (
    <>
      {refusal && <RefusalNote refusal={refusal} />}
      <div className="version-body">
        <div>
          <p>The program still runs version {running.number}.</p>
          <button type="button" className="button primary" title={shortcut} aria-disabled={swapping} onClick={run}>
            <Zap aria-hidden /> {swapping ? "Applying…" : "Apply the edits"}
          </button>
          <GoBackButton version={running} />
        </div>
        <div>
          <DiffView before={running.code} after={code} />
        </div>
      </div>
    </>
  );
}
