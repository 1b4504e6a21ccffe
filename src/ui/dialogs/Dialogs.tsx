import type { FocusEvent, ReactNode } from "react";
import { AgentsDialog } from "../agents/AgentsDialog.tsx";
import { app, useApp } from "../app-store.ts";
import { BreakpointDialog } from "../breakpoints/BreakpointDialog.tsx";
import { Palette } from "../commands/Palette.tsx";
import { FindMethod } from "../compiler/FindMethod.tsx";
import { Field } from "../components/Field.tsx";
import { DialogForm, Modal } from "../components/Modal.tsx";
import { OptionsDialog } from "../profiler/OptionsDialog.tsx";
import { RewrittenDialog } from "../profiler/RewrittenDialog.tsx";
import { ShareDialog } from "../share/ShareDialog.tsx";
import { ExportButton } from "../shell/Banners.tsx";
import { folderOf } from "../workspace/paths.ts";
import { About } from "./About.tsx";
import { RunConfiguration } from "./RunConfiguration.tsx";
import { StepFiltersDialog } from "./StepFiltersDialog.tsx";

/** Selects the name alone, without its folder and extension. */
function selectName({ target }: FocusEvent<HTMLInputElement>): void {
  const start = folderOf(target.value).length;
  const dot = target.value.lastIndexOf(".");
  // The dialog selects everything as it opens.
  queueMicrotask(() => target.setSelectionRange(start, dot > start ? dot : target.value.length));
}

export function Dialogs(): ReactNode {
  const dialog = useApp((state) => state.dialog);
  switch (dialog?.kind) {
    case "palette":
      return <Palette />;
    case "findMethod":
      return <FindMethod initial={dialog.text} />;
    case "agents":
      return <AgentsDialog />;
    case "share":
      return <ShareDialog />;
    case "about":
      return <About />;
    case "runConfiguration":
      return <RunConfiguration />;
    case "profilerOptions":
      return <OptionsDialog />;
    case "rewritten":
      return <RewrittenDialog node={dialog.node} />;
    case "breakpoint":
      return <BreakpointDialog draft={dialog.draft} />;
    case "stepFilters":
      return <StepFiltersDialog />;
    case "expression":
      return (
        <Modal title={dialog.title}>
          <DialogForm action={dialog.action} onSubmit={(field) => dialog.submit(field("expression"))}>
            <Field
              name="expression"
              label={dialog.label}
              help="Any Java expression."
              required
              defaultValue={dialog.initial}
            />
          </DialogForm>
        </Modal>
      );
    case "newFile":
      return (
        <Modal title="New file">
          <DialogForm action="Create" onSubmit={(field) => app().createFile(field("name"))}>
            <Field
              name="name"
              label="Name"
              help="Such as Order.java, shop/Order.java or input.txt."
              defaultValue={folderOf(app().view.active ?? "")}
              onFocus={selectName}
            />
          </DialogForm>
        </Modal>
      );
    case "rename":
      return (
        <Modal title={`Rename ${dialog.path}`}>
          <DialogForm action="Rename" onSubmit={(field) => app().renamePath(dialog.path, field("name"))}>
            <Field
              name="name"
              label="Name"
              help="Another folder in the name moves it."
              defaultValue={dialog.path}
              onFocus={selectName}
            />
          </DialogForm>
        </Modal>
      );
    case "confirm": {
      const { title, message, action, offerExport } = dialog.question;
      return (
        <Modal title={title} description={message}>
          <DialogForm
            action={action}
            onSubmit={() => dialog.answer(true)}
            extra={offerExport && <ExportButton other={offerExport === true ? undefined : offerExport} />}
          />
        </Modal>
      );
    }
    case "mainClass":
      return (
        <Modal title="Choose the main class" description="You can change it later, in the run configuration.">
          <DialogForm action="Start" onSubmit={(field) => dialog.answer(field("mainClass"))}>
            <div role="radiogroup" aria-label="Main class" className="choices">
              {dialog.choices.map((name, i) => (
                <label key={name} className="code">
                  <input type="radio" name="mainClass" value={name} defaultChecked={i === 0} />
                  {name}
                </label>
              ))}
            </div>
          </DialogForm>
        </Modal>
      );
    default:
      return null;
  }
}
