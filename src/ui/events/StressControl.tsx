import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { Segments } from "../components/Segments.tsx";
import { STRESS_LEVELS, type StressLevel } from "./catalog.ts";

const OPTIONS: { value: StressLevel | "off"; text: string; title: string }[] = [
  { value: "off", text: "off", title: "Only the events that you switch on" },
  ...([0, 1, 2, 3] as const).map((value) => ({ value, text: `${value}`, title: STRESS_LEVELS[value] })),
];

export function StressControl(): ReactNode {
  const level = useApp(({ watching }) => watching.stress?.level ?? "off");
  function choose(chosen: StressLevel | "off"): void {
    app().setStressLevel(chosen);
    if (chosen !== "off") app().showTab("events");
  }
  return (
    <div className="stress-control">
      <span aria-hidden>Stress</span>
      <Segments label="Stress level" value={level} options={OPTIONS} onChange={choose} />
    </div>
  );
}
