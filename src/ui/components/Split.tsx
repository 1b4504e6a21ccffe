import type { ReactNode } from "react";
import { Group, type Orientation, Separator, useDefaultLayout } from "react-resizable-panels";
import { localSettings } from "../store/preferences.ts";

/** Resizable panels. Their sizes are remembered in this browser. */
export function Split({
  id,
  orientation,
  children,
}: {
  id: string;
  orientation: Orientation;
  children: ReactNode;
}): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `vitrine-${id}`,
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
