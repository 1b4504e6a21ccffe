import { Command as Menu } from "cmdk";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { Modal } from "../components/Modal.tsx";
import { SAMPLES } from "../samples/catalog.ts";
import { COMMANDS, type CommandId } from "./commands.ts";
import { useCommand } from "./hooks.ts";
import "./palette.css";

const MAX_FILES_LISTED = 50;

function choose(action: () => unknown): void {
  app().showDialog(undefined);
  // The dialog gives the focus back as it closes, and the action may want it elsewhere.
  setTimeout(() => app().attempt(action));
}

/** Every word must occur. A title that starts with the search ranks first, and the shorter the better. */
function score(text: string, search: string): number {
  const [title, wanted] = [text.toLowerCase(), search.toLowerCase().trim()];
  if (!wanted.split(/\s+/).every((word) => title.includes(word))) return 0;
  return (title.startsWith(wanted) ? 0.5 : 0) + 0.5 / title.length;
}

export function Palette(): ReactNode {
  const [search, setSearch] = useState("");
  const files = useApp((state) => state.files);
  const paths = [...files.keys()].filter((path) => score(path, search) > 0).slice(0, MAX_FILES_LISTED);
  const ids = (Object.keys(COMMANDS) as CommandId[]).filter((id) => id !== "palette");
  return (
    <Modal title="Command palette" variant="palette">
      <Menu label="Search commands, files and samples" filter={score} loop vimBindings={false}>
        <SearchField value={search} onChange={setSearch} placeholder="Search commands, files and samples" />
        <Menu.List label="Matches">
          <Menu.Group heading="Commands">
            {ids.map((id) => (
              <CommandItem key={id} id={id} />
            ))}
          </Menu.Group>
          <Menu.Group heading="Files">
            {paths.map((path) => (
              <Menu.Item key={path} value={path} onSelect={() => choose(() => app().openFile(path, { focus: true }))}>
                {path}
              </Menu.Item>
            ))}
          </Menu.Group>
          <Menu.Group heading="Samples">
            {SAMPLES.map((sample) => (
              <Menu.Item key={sample.id} onSelect={() => choose(() => app().openSample(sample))}>
                Sample: {sample.title}
              </Menu.Item>
            ))}
          </Menu.Group>
        </Menu.List>
        <Menu.Empty>Nothing matches.</Menu.Empty>
      </Menu>
    </Modal>
  );
}

interface SearchFieldProps {
  value: string;
  placeholder: string;
  onChange(value: string): void;
}

export function SearchField({ value, placeholder, onChange }: SearchFieldProps): ReactNode {
  return (
    <div className="palette-search">
      <Search aria-hidden />
      <Menu.Input value={value} onValueChange={onChange} placeholder={placeholder} />
    </div>
  );
}

function CommandItem({ id }: { id: CommandId }): ReactNode {
  const { title, shortcut, enabled, run } = useCommand(id);
  return (
    <Menu.Item value={title} disabled={!enabled} onSelect={() => choose(run)}>
      {title}
      {shortcut && <kbd>{shortcut}</kbd>}
    </Menu.Item>
  );
}
