import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { navigate, type Row } from "./row-navigation.ts";
import "./rows.css";

const ROW_HEIGHT = 22;
const INDENT = 14;
/** Deeper rows move back to the left, so that they stay in view. */
const MAX_FIRST_LEVEL = 12;

interface RowListProps<R extends Row> {
  role: "tree" | "listbox";
  label: string;
  rows: R[];
  /** The key of the row to mark and keep in view. */
  selected?: string;
  /** How many rows below the one that is scrolled to stay in view. */
  lookAhead?: number;
  className?: string;
  /** A click, Enter or Space. */
  onActivate(row: R): unknown;
  onToggle?(row: R): unknown;
  onKey?(event: KeyboardEvent, row: R): void;
  /** Undefined for the space below the rows. */
  onContextMenu?(row: R | undefined): void;
  children(row: R): ReactNode;
}

/** A tree or list that draws only the rows in view, and is one tab stop with the usual arrow keys. */
export function RowList<R extends Row>(props: RowListProps<R>): ReactNode {
  const { role, label, rows, selected, className = "", onActivate, onToggle, onKey, onContextMenu, children } = props;
  const { lookAhead = 1 } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursorKey, setCursorKey] = useState<string>();
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    paddingEnd: 4,
    scrollPaddingStart: ROW_HEIGHT,
    scrollPaddingEnd: ROW_HEIGHT * lookAhead,
  });

  const indexOf = (wanted: string | undefined): number => rows.findIndex(({ key }) => key === wanted);
  const selectedIndex = indexOf(selected);
  const cursor = Math.max(indexOf(cursorKey), 0);
  const items = virtualizer.getVirtualItems();
  const outdent = Math.max(Math.min(...items.map(({ index }) => rows[index].level ?? 1)) - MAX_FIRST_LEVEL, 0);
  const hasSelected = selectedIndex >= 0;

  // Only a new selection moves the view: rows that unfold above it must not.
  useEffect(() => {
    if (!hasSelected) return;
    setCursorKey(selected);
    virtualizer.scrollToIndex(selectedIndex);
  }, [selected, hasSelected]);

  // A panel that shrinks keeps its selection in view, unless the user has moved on from it.
  const height = virtualizer.scrollRect?.height;
  useEffect(() => {
    if (hasSelected && cursor === selectedIndex) virtualizer.scrollToIndex(selectedIndex);
  }, [height]);

  // A list comes and goes as the program pauses and runs. In between, its panel holds the keyboard for it.
  useLayoutEffect(() => {
    const list = scroller.current;
    const panel = list?.closest<HTMLElement>("[data-panel]");
    if (document.activeElement === panel) list?.focus();
    return () => {
      if (document.activeElement === list) panel?.focus();
    };
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows.at(cursor);
    if (!row) return;
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : navigate(rows, cursor, event.key);
    if (action !== undefined) event.preventDefault();
    if (action === undefined) onKey?.(event, row);
    else if (action === "activate") onActivate(row);
    else if (action === "toggle") onToggle?.(row);
    else {
      setCursorKey(rows[action].key);
      virtualizer.scrollToIndex(action);
    }
  }

  function indexAt(target: EventTarget): number | undefined {
    const index = (target as Element).closest<HTMLElement>("[data-index]")?.dataset.index;
    return index === undefined ? undefined : Number(index);
  }

  const listRole = { role, "aria-label": label };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useAriaPropsSupportedByRole: the role is a prop
    <div
      {...listRole}
      ref={scroller}
      className={`rows ${className}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: as above
      tabIndex={0}
      aria-activedescendant={items.some(({ index }) => index === cursor) ? `${id}-${cursor}` : undefined}
      onKeyDown={onKeyDown}
      onClick={({ target }) => {
        const index = indexAt(target);
        if (index === undefined) return;
        setCursorKey(rows[index].key);
        const onTwisty = rows[index].expanded !== undefined && (target as Element).closest(".twisty");
        (onTwisty && onToggle ? onToggle : onActivate)(rows[index]);
      }}
      onContextMenu={({ target }) => {
        // The menu key aims at the list itself.
        const index =
          indexAt(target) ??
          (target === scroller.current && scroller.current.matches(":focus-visible") ? cursor : undefined);
        if (index !== undefined) setCursorKey(rows[index].key);
        onContextMenu?.(index === undefined ? undefined : rows[index]);
      }}
    >
      <div className="rows-content" style={{ height: virtualizer.getTotalSize(), paddingTop: items.at(0)?.start }}>
        {items.map(({ index }) => {
          const row = rows[index];
          const { level = 1, expanded } = row;
          const aria =
            role === "tree"
              ? { role: "treeitem", "aria-level": level, "aria-expanded": expanded }
              : { role: "option", "aria-posinset": index + 1, "aria-setsize": rows.length };
          return (
            <div
              {...aria}
              {...{ "aria-selected": index === selectedIndex }}
              key={row.key}
              id={`${id}-${index}`}
              className={index === cursor ? "row cursor" : "row"}
              data-index={index}
              style={{ height: ROW_HEIGHT, paddingLeft: 2 + (level - 1 - outdent) * INDENT }}
            >
              {role === "tree" && (
                <span className="twisty">{expanded !== undefined && <ChevronRight aria-hidden />}</span>
              )}
              {children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
