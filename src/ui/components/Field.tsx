import { type ComponentProps, type ReactNode, useId } from "react";

export function Field({
  label,
  help,
  ...input
}: { label: string; help?: string } & ComponentProps<"input">): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={help && `${id}-help`} autoComplete="off" spellCheck={false} {...input} />
      {help && <p id={`${id}-help`}>{help}</p>}
    </div>
  );
}
