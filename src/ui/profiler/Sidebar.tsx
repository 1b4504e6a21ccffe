import { Bookmark, Crosshair, Eraser, Gauge, MapPin, SlidersHorizontal, Unplug, X } from "lucide-react";
import { type FormEvent, type ReactNode, useId, useState } from "react";
import type { ProfileSettings } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { CommandButton, ToolButton } from "../components/buttons.tsx";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { Segments } from "../components/Segments.tsx";
import { messageOf } from "../format.ts";
import type { PatternList } from "../store/profiler.ts";
import { SnapshotList } from "./SnapshotList.tsx";
import { SCHEMES } from "./settings.ts";
import "./sidebar.css";

const LISTS = [
  { list: "roots", kind: "root", Icon: Crosshair },
  { list: "markers", kind: "marker", Icon: Bookmark },
  { list: "points", kind: "point", Icon: MapPin },
] satisfies { list: PatternList; kind: string; Icon: unknown }[];

const EVERY_CLASS = "*";

const SCHEME_OPTIONS = Object.entries(SCHEMES).map(([value, title]) => ({
  value: value as ProfileSettings["scheme"],
  text: value,
  title,
}));

export function Sidebar(): ReactNode {
  const profiling = useApp((state) => state.profiling);
  const scheme = useApp((state) => state.profileSettings.scheme);
  return (
    <div className="profiler-sidebar column">
      <div className="strip">
        <CommandButton
          id={profiling ? "stopProfiling" : "profile"}
          icon={profiling ? Unplug : Gauge}
          className={profiling ? "outlined" : "primary"}
        >
          {profiling ? "Stop profiling" : "Profile"}
        </CommandButton>
        <div className="with-icon tight push">
          <CommandButton id="resetProfile" icon={Eraser} />
          <CommandButton id="profilerOptions" icon={SlidersHorizontal} />
        </div>
      </div>
      <div className="sections">
        <Segments
          label="Scheme"
          value={scheme}
          options={SCHEME_OPTIONS}
          onChange={(chosen) => app().configureProfiler({ scheme: chosen })}
        />
        <Roots />
        <SnapshotList />
      </div>
    </div>
  );
}

function Roots(): ReactNode {
  const settings = useApp((state) => state.profileSettings);
  const unmatched = useApp((state) => state.profile?.unmatched);
  const refusal = useApp((state) => state.profileError);
  const sources = useApp((state) => state.build?.result.classes);
  const start = useApp(({ testing }) => (testing ? "the tests" : "main"));
  const [error, setError] = useState<string>();
  const [text, setText] = useState("");
  const suggestions = useId();

  function add(event: FormEvent): void {
    event.preventDefault();
    try {
      if (text.trim()) app().addPattern("roots", text.trim());
      setText("");
    } catch (problem) {
      setError(messageOf(problem));
    }
  }

  const unrooted = settings.scheme === "total" || settings.scheme === "sample" ? "all threads" : start;
  return (
    <section aria-label="Roots">
      <header>
        <h3>Roots</h3>
        {settings.roots.length === 0 && <span className="tone-muted clip">none, so {unrooted}</span>}
        <JdkSwitch
          what="methods"
          checked={settings.include.includes(EVERY_CLASS)}
          onChange={(on) => (on ? app().addPattern : app().removePattern)("include", EVERY_CLASS)}
        />
      </header>
      <ul>
        {LISTS.flatMap(({ list, kind, Icon }) =>
          settings[list].map((pattern) => (
            <li key={`${list} ${pattern}`}>
              <span className="entry" title={`${kind} ${pattern}`}>
                <Icon role="img" aria-label={kind} className="tone-accent" />
                <span className="code clip">{pattern}</span>
                {unmatched?.includes(pattern) && <span className="tag warning">no match yet</span>}
              </span>
              <ToolButton
                icon={X}
                label={`Remove the ${kind} ${pattern}`}
                onClick={() => app().removePattern(list, pattern)}
              />
            </li>
          )),
        )}
      </ul>
      <form onSubmit={add}>
        <input
          className="filter"
          aria-label="Add a root"
          placeholder="Add Cart.total, Cart.* or shop.**"
          autoComplete="off"
          spellCheck={false}
          list={suggestions}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setError(undefined);
          }}
        />
        <datalist id={suggestions}>
          {sources?.slice(0, 500).map(({ name }) => (
            <option key={name} value={`${name}.*`} />
          ))}
        </datalist>
      </form>
      {(error ?? refusal) && (
        <p role="alert" className="form-error small">
          {error ?? refusal}
        </p>
      )}
    </section>
  );
}
