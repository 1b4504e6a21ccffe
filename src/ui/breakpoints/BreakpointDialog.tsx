import { type ReactNode, useState } from "react";
import { app } from "../app-store.ts";
import { Check, Field, SelectField } from "../components/Field.tsx";
import { closeDialog, DialogForm, Modal } from "../components/Modal.tsx";
import { docOf, lambdasOn } from "../source/syntax.ts";
import type { BreakpointDraft } from "../store/breakpoints.ts";
import { contentOf } from "../store/library.ts";
import { placeOf } from "./describe.ts";
import { readForm } from "./form.ts";

const TITLES = { method: "Method", field: "Field", class: "Class load", exception: "Exception" };

const EXCEPTIONS = [
  "ArithmeticException",
  "ArrayIndexOutOfBoundsException",
  "ClassCastException",
  "ConcurrentModificationException",
  "IllegalArgumentException",
  "IllegalStateException",
  "IOException",
  "NullPointerException",
  "NumberFormatException",
  "StackOverflowError",
];

export function BreakpointDialog({ draft }: { draft: BreakpointDraft & { id?: number } }): ReactNode {
  const { kind, id, condition, thread, hitCount, log, suspend = "all" } = draft;
  const [action, setAction] = useState(log === undefined ? suspend : "log");
  const remove = id !== undefined && (
    <button
      type="button"
      className="button"
      onClick={() => {
        app().removeBreakpoint(id);
        closeDialog();
      }}
    >
      Remove
    </button>
  );
  function save(field: (name: string) => string): void {
    app().putBreakpoint(readForm(draft, field));
    if (kind && kind !== "instruction") app().showTab("breakpoints");
  }
  return (
    <Modal
      title={kind && kind !== "instruction" ? `${TITLES[kind]} breakpoint` : `Breakpoint at ${placeOf(draft)}`}
      variant="medium"
    >
      <DialogForm
        action="Save"
        onSubmit={save}
        extra={
          <>
            {remove}
            <Check name="enabled" label="Enabled" defaultChecked={draft.enabled} />
          </>
        }
      >
        <Subject draft={draft} />
        <Field
          name="condition"
          label="Condition"
          placeholder="Any boolean expression, such as i == 100"
          defaultValue={condition}
        />
        <div className="field-columns">
          <div className="field-pair">
            <Field
              name="count"
              label="Hit count"
              inputMode="numeric"
              placeholder="Any"
              defaultValue={hitCount?.count}
            />
            <SelectField
              name="when"
              label="Which hits"
              defaultValue={hitCount?.when}
              options={[
                ["equal", "That one"],
                ["atLeast", "From then on"],
                ["multiple", "Its multiples"],
              ]}
            />
          </div>
          <Field
            name="thread"
            label="Thread"
            placeholder="Any"
            suggestions={app()
              .pause?.threads.filter(({ system }) => !system)
              .map(({ name }) => name)}
            defaultValue={thread}
          />
        </div>
        <SelectField
          name="action"
          label="On a hit"
          value={action}
          onChange={({ target }) => setAction(target.value)}
          options={[
            ["all", "Pause all threads"],
            ["thread", "Pause only its thread"],
            ["log", "Log a line, and go on"],
          ]}
        />
        {action === "log" && (
          <Field
            name="log"
            label="Message"
            help="Braces hold an expression: total is {sum}. Left empty, it names the place."
            defaultValue={log}
          />
        )}
        {!kind && <LambdaChoice {...draft} />}
      </DialogForm>
    </Modal>
  );
}

function LambdaChoice({ path, line, lambda }: { path: string; line: number; lambda?: number }): ReactNode {
  const [lambdas] = useState(() => lambdasOn(docOf(contentOf(app(), path)), line));
  if (lambdas.length === 0) return null;
  const each = lambdas.map(({ text }, i): [string, string] => [`${i + 1}`, `Only in ${text}`]);
  return (
    <SelectField
      name="lambda"
      label="Where on the line"
      defaultValue={lambda}
      options={[["", "Everywhere"], ["0", "Only outside the lambdas"], ...each]}
    />
  );
}

function Subject({ draft }: { draft: BreakpointDraft }): ReactNode {
  if (!draft.kind || draft.kind === "instruction") return null;
  const own = app().build?.result.classes.map(({ name }) => name) ?? [];
  const className = (
    <Field
      name="className"
      label="Class"
      placeholder="Cart, shop.Cart or shop.*"
      suggestions={own}
      defaultValue={draft.className}
    />
  );
  switch (draft.kind) {
    case "class":
      return className;
    case "method":
      return (
        <div className="field-columns">
          {className}
          <Field name="member" label="Method" placeholder="total or set*" defaultValue={draft.methodName} />
          <Occasions entry={["On entry", draft.entry]} exit={["On exit", draft.exit]} />
        </div>
      );
    case "field":
      return (
        <div className="field-columns">
          {className}
          <Field name="member" label="Field" defaultValue={draft.fieldName} />
          <Occasions modification={["When written", draft.modification]} access={["When read", draft.access]} />
        </div>
      );
    case "exception":
      return (
        <>
          <Field
            name="className"
            label="Class"
            placeholder="Any exception"
            help="Its subclasses count too."
            suggestions={[...own.filter((name) => /(Exception|Error)$/.test(name)), ...EXCEPTIONS]}
            defaultValue={draft.className}
          />
          <Occasions uncaught={["Uncaught", draft.uncaught]} caught={["Caught", draft.caught]} />
        </>
      );
  }
}

function Occasions(boxes: Record<string, [label: string, checked: boolean]>): ReactNode {
  return (
    <div className="checks">
      {Object.entries(boxes).map(([name, [label, checked]]) => (
        <Check key={name} name={name} label={label} defaultChecked={checked} />
      ))}
    </div>
  );
}
