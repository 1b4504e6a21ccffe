import { Puzzle, ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { formatCount } from "../format.ts";
import { HOTSWAP_MODES, type HotSwapMode } from "./catalog.ts";

/** The stress agent's HotSwap mode and verdict, and the user's own agents. */
export function StressStrip(): ReactNode {
  const agents = useApp((state) => state.agents.length);
  return (
    <div className="strip">
      <HotSwapStress />
      <CommandButton id="dumpThreads" icon={ScrollText} className="push">
        Thread dump
      </CommandButton>
      <CommandButton id="agents" icon={Puzzle}>
        Agents{agents > 0 && ` (${agents})`}
      </CommandButton>
    </div>
  );
}

export function HotSwapStress(): ReactNode {
  const settings = useApp(({ watching }) => watching.stress);
  const setTested = (tested: string): unknown => tested === settings?.tested || app().setHotSwap({ tested });
  return (
    <>
      <label className="with-icon" title="The stress agent redefines each tested class with its own bytes">
        HotSwap stress
        <select
          className="filter"
          value={settings?.hotswap ?? 0}
          onChange={({ target }) => app().setHotSwap({ hotswap: Number(target.value) as HotSwapMode })}
        >
          {HOTSWAP_MODES.map(({ mode, title }) => (
            <option key={mode} value={mode}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {settings && settings.hotswap !== 0 && (
        <label className="with-icon">
          Classes named
          <input
            key={settings.tested}
            className="filter code tested"
            title="A class is redefined if its name contains this"
            placeholder="all of yours"
            defaultValue={settings.tested}
            onBlur={({ target }) => setTested(target.value)}
            onKeyDown={({ key, currentTarget }) => key === "Enter" && setTested(currentTarget.value)}
          />
        </label>
      )}
      <Verdict />
    </>
  );
}

function Verdict(): ReactNode {
  const stress = useApp((state) => state.stress);
  const active = useApp(({ phase }) => phase !== "idle");
  if (!stress) return null;
  const { on, level, hotswap, redefinitions, verdict, reason } = stress;
  const passed = verdict === "passed";
  return (
    <section aria-label="Stress verdict" className="with-icon verdict">
      <span className={passed ? "tag success" : "tag error"}>{passed && on && active ? "passed so far" : verdict}</span>{" "}
      <span className="clip tone-muted" title={reason}>
        {on ? `stress${level}${hotswap ? `, hotswap=${hotswap}` : ""}` : "switched off"}
        {(hotswap > 0 || redefinitions > 0) && ` · ${formatCount(redefinitions, "redefinition")}`}
        {reason && ` · ${reason}`}
      </span>
    </section>
  );
}
