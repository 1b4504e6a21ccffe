import type { ReactNode } from "react";
import type { EventName } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { useThrottled } from "../components/hooks.ts";
import type { AppState } from "../store/state.ts";
import { EVENT_GROUPS, EVENT_NAMES, groupOf, isOnAtLevel, meaningOf, type StressLevel } from "./catalog.ts";
import { rateOf, type Tally } from "./log.ts";

const exact = new Intl.NumberFormat("en").format;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 }).format;
const selectTallies = ({ tallies }: AppState): Tally[] => tallies;

/** Java code can raise the level of the running program beyond the chosen one. */
function levelOf({ watching, stress, phase }: AppState): StressLevel | undefined {
  return watching.stress && (phase !== "idle" && stress?.on ? stress.level : watching.stress.level);
}

export function EventSwitches(): ReactNode {
  const tallies = useThrottled(selectTallies, 100);
  const chosen = useApp(({ watching }) => watching.events);
  const level = useApp(levelOf);
  const running = useApp(({ phase }) => phase === "running");

  function row(name: EventName): ReactNode {
    const byStress = level !== undefined && isOnAtLevel(name, level);
    const on = byStress || chosen.includes(name);
    const count = tallies.at(-1)?.counts[name] ?? 0;
    const rate = running && on ? rateOf(tallies, name) : undefined;
    return (
      <li key={name} className={on ? "on" : undefined} aria-label={name}>
        <label title={`${meaningOf(name)}.${byStress ? " The stress level keeps it on." : ""}`}>
          <input
            type="checkbox"
            checked={on}
            aria-disabled={byStress}
            onChange={({ target }) => byStress || app().switchEvents([name], target.checked)}
          />
          <span className="clip">{name}</span>
        </label>
        {rate ? <span className="rate">{compact(rate)}/s</span> : null}{" "}
        <span className={count > 0 ? "count some" : "count"}>{on || count > 0 ? exact(count) : "–"}</span>
      </li>
    );
  }

  return (
    <section className="event-switches" aria-label="Event counts">
      <div>
        {EVENT_GROUPS.map((group) => (
          <div key={group}>
            <h3>{group}</h3>
            <ul aria-label={group}>{EVENT_NAMES.filter((name) => groupOf(name) === group).map(row)}</ul>
          </div>
        ))}
      </div>
    </section>
  );
}
