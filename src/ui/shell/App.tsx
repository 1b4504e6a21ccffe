import { Tooltip } from "radix-ui";
import { Component, type ReactNode, useLayoutEffect } from "react";
import { useApp } from "../app-store.ts";
import { useKeyboard } from "../commands/hooks.ts";
import { Dialogs } from "../dialogs/Dialogs.tsx";
import { DropZone } from "../files/DropZone.tsx";
import { messageOf } from "../format.ts";
import { EmbeddedLayout, EmbeddedToolbar } from "../share/Embedded.tsx";
import { StatusBar } from "../status/StatusBar.tsx";
import { usePreferences } from "../store/preferences.ts";
import { Toolbar } from "../toolbar/Toolbar.tsx";
import { Banners, ExportButton } from "./Banners.tsx";
import { Layout } from "./Layout.tsx";
import { Notices } from "./Notices.tsx";

export function App(): ReactNode {
  useKeyboard();
  const name = useApp((state) => state.name);
  const theme = usePreferences((preferences) => preferences.theme);
  const presenting = useApp((state) => state.presenting);
  const embedded = useApp((state) => state.embedded);
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("embedded", embedded);
    document.documentElement.classList.toggle("presenting", presenting);
    document.documentElement.dataset.theme = theme;
    document.title = `${name} – Vitrine`;
  }, [theme, name, presenting, embedded]);

  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <LastResort>
        {embedded ? <EmbeddedToolbar /> : <Toolbar />}
        <main>
          <Banners />
          {embedded ? <EmbeddedLayout /> : <Layout />}
        </main>
        <StatusBar />
        <Dialogs />
        <Notices />
        <DropZone />
      </LastResort>
    </Tooltip.Provider>
  );
}

/** A fault in drawing must not leave a blank page between the user and their files. */
class LastResort extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <main role="alert" className="empty-state">
        <p>The page met a fault: {this.state.message}. Reload it to go on; your files are kept.</p>
        <ExportButton />
      </main>
    );
  }
}
