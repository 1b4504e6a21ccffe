import type { Extension } from "@codemirror/state";
import { type HoverTooltipSource, hoverTooltip } from "@codemirror/view";
import type { Value, Variable } from "../../protocol/index.ts";
import type { AppState } from "../store/state.ts";
import { isSource } from "../workspace/paths.ts";
import { setMarks } from "./debug-extension.ts";
import { executionLine } from "./marks.ts";
import { expressionAt, sharesScope } from "./syntax.ts";

const MOST_CHILDREN = 8;

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function line(name: string, { kind, text }: Value, className: string): HTMLElement {
  return element(
    "div",
    className,
    element("span", "variable-name", name),
    " = ",
    element("span", `value ${kind}`, text),
  );
}

function draw(app: () => AppState, name: string, value: Value, children: Variable[]): HTMLElement {
  const dom = element("div", "value-hover code", line(name, value, "clip"));
  dom.role = "tooltip";
  dom.append(...children.map((child) => line(child.name, child.value, "clip child")));
  if (value.children?.count) {
    const link = element("button", "link prose small", "Show in Variables");
    link.onclick = () => app().inspect(name, value);
    dom.append(link);
  }
  return dom;
}

/** Shows the value under the pointer. It only reads, so pointing never changes the program. */
export function valueHover(app: () => AppState, path: string): Extension {
  const source: HoverTooltipSource = async (view, offset, side) => {
    const { selected, phase, ask } = app();
    const current = executionLine(app(), path);
    if (!selected || phase !== "paused" || current === undefined || !isSource(path)) return null;
    const { doc } = view.state;
    const found = expressionAt(doc, offset, side);
    if (!found || !sharesScope(doc, offset, current)) return null;
    try {
      const { thread, frame } = selected;
      const { value, error } = await ask("evaluate", {
        thread,
        depth: frame.depth,
        expression: found.text,
        readOnly: true,
      });
      if (!value || error) return null;
      const page =
        value.children && (await ask("children", { ref: value.children.ref, start: 0, count: MOST_CHILDREN }));
      if (app().selected !== selected) return null;
      const create = () => ({ dom: draw(app, found.text, value, page?.variables ?? []) });
      return { pos: found.from, end: found.to, create };
    } catch {
      return null; // The program has moved on.
    }
  };
  // New marks come with each step, after which the value would be stale.
  return hoverTooltip(source, { hideOn: ({ effects }) => effects.some((effect) => effect.is(setMarks)) });
}
