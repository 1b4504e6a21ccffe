import type { ReactNode } from "react";
import { Group, type Orientation, Separator, useDefaultLayout } from "react-resizable-panels";
import { localSettings } from "../store/preferences.ts";

/** Resizable panels. Their sizes are remembered in this browser. */
export function Split({
  id,
  orientation,
  panelIds,
  children,
}: {
  id: string;
  orientation: Orientation;
  /** For another set of panels than the usual, whose sizes are remembered apart. */
  panelIds?: string[] | undefined;
  children: ReactNode;
}): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `vitrine-${id}`,
    panelIds,
    storage: localSettings,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {children}
    </Group>
  );
}

export function Handle({ between }: { between: string }): ReactNode {
  return <Separator className="handle" aria-label={`Resize ${between}`} />;
}
