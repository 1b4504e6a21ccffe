import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

interface SegmentsProps<T> {
  label: string;
  value: T;
  options: { value: T; text: string; title?: string }[];
  onChange(value: T): void;
}

/** A choice of a few, all in view. */
export function Segments<T extends string | number>({ label, value, options, onChange }: SegmentsProps<T>): ReactNode {
  return (
    <RadioGroup.Root
      className="segments"
      aria-label={label}
      value={String(value)}
      onValueChange={(chosen) => onChange(options.find((option) => String(option.value) === chosen)?.value ?? value)}
    >
      {options.map((option) => (
        <RadioGroup.Item key={option.value} value={String(option.value)} title={option.title}>
          {option.text}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
