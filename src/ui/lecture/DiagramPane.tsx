import { type ReactNode, useState } from "react";
import { Pane } from "../components/Pane.tsx";
import { DiagramPanel } from "../diagram/DiagramPanel.tsx";

/** In a presentation, the diagram stands beside the source, in place of the stack and Variables. */
export function DiagramPane(): ReactNode {
  const [toolbar, setToolbar] = useState<HTMLElement | null>(null);
  return (
    <Pane name="Diagram" actions={<div className="with-icon" ref={setToolbar} />}>
      <DiagramPanel toolbar={toolbar} />
    </Pane>
  );
}
