import { Command as Menu } from "cmdk";
import { type ReactNode, useEffect, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { SearchField } from "../commands/Palette.tsx";
import { closeDialog, Modal } from "../components/Modal.tsx";
import { formatParameters, messageOf } from "../format.ts";
import { focusPanel } from "../shell/focus.ts";
import { placeText } from "./PlaceLink.tsx";

const MOST_LISTED = 50;

function choose(method: number): void {
  closeDialog();
  app().selectCompiled({ method });
  app().showTab("compiler");
  focusPanel("Compiler", ".method-controls button");
}

/** Picks any loaded method for the Compiler panel's controls. */
export function FindMethod({ initial }: { initial: string }): ReactNode {
  const names = useApp((state) => state.names);
  const [text, setText] = useState(initial);
  const [found, setFound] = useState<{ methods: number[]; note: string }>({ methods: [], note: "Looking…" });
  const [pointed, setPointed] = useState("");

  useEffect(() => {
    let isWanted = true;
    function show(methods: number[], note: string): void {
      if (!isWanted) return;
      setFound({ methods, note });
      setPointed(`${methods[0]}`);
    }
    app()
      .ask("findMethods", { text, most: MOST_LISTED })
      .then(
        (methods) => show(methods, "No loaded class has such a method."),
        (error) => show([], messageOf(error)),
      );
    return () => {
      isWanted = false;
    };
  }, [text]);

  return (
    <Modal title="Find a method" variant="palette">
      <Menu
        label="Search the loaded methods"
        shouldFilter={false}
        loop
        vimBindings={false}
        value={pointed}
        onValueChange={setPointed}
      >
        <SearchField value={text} onChange={setText} placeholder="Search the loaded methods, such as Cart.total" />
        <Menu.List label="Methods">
          {found.methods.map((method) => (
            <Menu.Item key={method} value={`${method}`} onSelect={() => choose(method)}>
              <span className="code clip">
                {placeText(names, method, -1, true)}
                <span className="tone-muted">{formatParameters(names.methods.get(method)?.descriptor ?? "()")}</span>
              </span>
            </Menu.Item>
          ))}
        </Menu.List>
        <Menu.Empty>{found.note}</Menu.Empty>
      </Menu>
    </Modal>
  );
}
