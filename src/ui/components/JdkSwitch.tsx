import { Switch } from "radix-ui";
import { type ReactNode, useId } from "react";

interface JdkSwitchProps {
  /** What it adds: "threads and frames". */
  what: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** The one switch of a panel that adds the JDK's things to the user's. */
export function JdkSwitch({ what, checked, onChange }: JdkSwitchProps): ReactNode {
  const id = useId();
  return (
    <label className="switch-label" htmlFor={id}>
      <span className="visually-hidden">Show the {what} of the </span>JDK
      <Switch.Root id={id} className="switch" checked={checked} onCheckedChange={onChange}>
        <Switch.Thumb />
      </Switch.Root>
    </label>
  );
}
