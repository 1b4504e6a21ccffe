import { CirclePause, CirclePlay, Presentation } from "lucide-react";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { CommandButton, ToolButton } from "../components/buttons.tsx";
import { usePreferences } from "../store/preferences.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 5, 20];

/** Play with its speed, and the switch for presentation mode. */
export function LectureTools(): ReactNode {
  const playing = useApp((state) => state.playing);
  const presenting = useApp((state) => state.presenting);
  const speed = usePreferences((preferences) => preferences.stepsPerSecond);
  return (
    <>
      {(playing || presenting) && (
        <select
          className="tool-button"
          aria-label="Steps a second"
          value={speed}
          onChange={({ target }) => usePreferences.setState({ stepsPerSecond: Number(target.value) })}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each < 1 ? `A step in ${1 / each} s` : `${each} a second`}
            </option>
          ))}
        </select>
      )}
      <CommandButton id={playing ? "stopPlaying" : "play"} icon={playing ? CirclePause : CirclePlay}>
        {playing ? "Stop playing" : "Play"}
      </CommandButton>
      <ToolButton
        icon={Presentation}
        label="Presentation mode"
        aria-pressed={presenting}
        onClick={() => app().present(!presenting)}
      />
    </>
  );
}
