import type { ComponentProps, ReactNode } from "react";

interface PlotCanvasProps extends ComponentProps<"canvas"> {
  /** In CSS pixels. */
  size: { width: number; height: number };
  /** What it shows, for those who cannot see it. */
  label: string;
}

export function PlotCanvas({ size, label, ...rest }: PlotCanvasProps): ReactNode {
  return <canvas style={size} role="img" aria-label={label} {...rest} />;
}
