import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { Field } from "../components/Field.tsx";
import { DialogForm, Modal } from "../components/Modal.tsx";

const LISTS = [
  { name: "roots", label: "Roots", help: "Cart.total, Cart.total(I)J, Cart.*, shop.* or shop.**" },
  { name: "markers", label: "Markers", help: "As roots. Under a root, each one's time is also shown apart." },
  { name: "include", label: "Include", help: "shop.Cart or java.util.*. Left empty: all but the JDK." },
  { name: "exclude", label: "Exclude", help: "Their time goes to the nearest included caller." },
  {
    name: "points",
    label: "Profiling points",
    help: "stopwatch:CLASS:LINE-LINE, snapshot:CLASS:LINE or reset:CLASS:LINE.",
  },
] as const;

const SWITCHES = [
  { name: "getters", label: "Count getters and setters" },
  { name: "empty", label: "Count empty methods" },
  { name: "reflection", label: "Follow reflection and method handles" },
  { name: "spawned", label: "Follow threads started under a root" },
  { name: "servlets", label: "Split servlets by path" },
] as const;

function save(field: (name: string) => string): void {
  app().configureProfiler({
    ...Object.fromEntries(LISTS.map(({ name }) => [name, [...new Set(field(name).match(/[^\s,+]+/g))]])),
    ...Object.fromEntries(SWITCHES.map(({ name }) => [name, field(name) !== ""])),
    timing: field("sampled") ? "sampled" : "exact",
  });
}

export function OptionsDialog(): ReactNode {
  const settings = useApp((state) => state.profileSettings);
  return (
    <Modal
      title="Profiler options"
      description="Separate entries with spaces or commas. A change takes effect at once, and starts new results."
      variant="wide"
    >
      <DialogForm action="Save" onSubmit={save}>
        <div className="profiler-options">
          {LISTS.map(({ name, label, help }) => (
            <Field key={name} name={name} label={label} help={help} defaultValue={settings[name].join(" ")} />
          ))}
          {SWITCHES.map(({ name, label }) => (
            <label key={name} className="with-icon">
              <input type="checkbox" name={name} defaultChecked={settings[name]} />
              {label}
            </label>
          ))}
          <label className="with-icon">
            <input type="checkbox" name="sampled" defaultChecked={settings.timing === "sampled"} />
            Sample the clock: faster, and counts stay exact
          </label>
        </div>
      </DialogForm>
    </Modal>
  );
}
