import type { ReactNode } from "react";
import type { Value } from "../../protocol/index.ts";
import { app } from "../app-store.ts";
import { RowLink } from "../components/buttons.tsx";

export function ValueText({ value }: { value: Value }): ReactNode {
  return (
    <span className={`value ${value.kind}`} title={value.text}>
      {value.text}
    </span>
  );
}

/** A value outside Variables. An object leads there. */
export function LinkedValue({ name, value }: { name: string; value: Value }): ReactNode {
  const text = <ValueText value={value} />;
  return value.children ? <RowLink onFollow={() => app().inspect(name, value)}>{text}</RowLink> : text;
}
