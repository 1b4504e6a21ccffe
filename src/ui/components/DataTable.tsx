import {
  type ColumnDef,
  columnFilteringFeature,
  createFilteredRowModel,
  createSortedRowModel,
  filterFn_includesString,
  globalFilteringFeature,
  rowSortingFeature,
  sortFn_alphanumeric,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, Download } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { createPortal } from "react-dom";
import { useApp } from "../app-store.ts";
import { services } from "../services.ts";
import { aheadFrom } from "../store/recording.ts";
import { ToolButton } from "./buttons.tsx";
import { toCsv } from "./csv.ts";
import { watchEnd } from "./follow-end.ts";
import "./table.css";

const features = tableFeatures({
  rowSortingFeature,
  columnFilteringFeature,
  globalFilteringFeature,
  sortedRowModel: createSortedRowModel(),
  filteredRowModel: createFilteredRowModel(),
});

const AHEAD = { className: "ahead", "aria-description": "Still to come" };

export interface Column<T> {
  title: string;
  /** A CSS width. One column goes without, and takes the rest. */
  width?: string;
  numeric?: boolean;
  /** That of `text`, where the cells show others. An export names it. */
  unit?: string;
  /** What is sorted, filtered and exported. */
  text(row: T): string;
  cell?(row: T): ReactNode;
}

interface DataTableProps<T> {
  /** In lower case and plural: "problems". */
  name: string;
  columns: Column<T>[];
  rows: T[];
  /** Where the filter and the export button go. */
  toolbar: HTMLElement | null;
  /** One line a row. */
  dense?: boolean;
  /** Keeps the last row in view as rows are added, until the user scrolls away. */
  followEnd?: boolean;
  /** When a row happened. In the past, those that are still to come are greyed out. */
  ticksOf?(row: T): number | undefined;
}

export function DataTable<T extends object>(props: DataTableProps<T>): ReactNode {
  const { name, columns, rows: data, toolbar, dense, followEnd, ticksOf } = props;
  const ahead = useApp((state) => (ticksOf ? aheadFrom(state) : Infinity));
  const definitions = useMemo(
    () =>
      columns.map(
        ({ title, text, numeric }): ColumnDef<typeof features, T> => ({
          id: title,
          accessorFn: text,
          sortFn: numeric ? (a, b, id) => Number(a.getValue(id)) - Number(b.getValue(id)) : sortFn_alphanumeric,
        }),
      ),
    [columns],
  );
  const table = useTable({ features, columns: definitions, data, globalFilterFn: filterFn_includesString });
  const { rows } = table.getRowModel();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => (dense ? 22 : 28),
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();
  const below = virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0);

  const end = useRef<{ following: boolean }>(undefined);
  useLayoutEffect(() => {
    if (!followEnd || !scroller.current) return;
    end.current ??= watchEnd(scroller.current);
    if (end.current.following) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [followEnd, rows]);

  function exportCsv(): void {
    const body = rows.map(({ original }) => columns.map(({ text }) => text(original)));
    services.download(
      `${name}.csv`,
      toCsv([columns.map(({ title, unit }) => (unit ? `${title} (${unit})` : title)), ...body]),
    );
  }

  const tools = (
    <>
      <input
        type="search"
        className="filter"
        aria-label={`Filter ${name}`}
        placeholder="Filter"
        onChange={({ target }) => table.setGlobalFilter(target.value)}
      />
      <ToolButton icon={Download} label={`Export ${name} as CSV`} onClick={exportCsv} />
    </>
  );
  return (
    <div className={dense ? "table-scroller dense" : "table-scroller"} ref={scroller}>
      {toolbar && createPortal(tools, toolbar)}
      <table aria-label={name} aria-rowcount={rows.length + 1} style={{ marginBottom: below }}>
        <thead>
          <tr aria-rowindex={1}>
            {table.getAllColumns().map((column, i) => {
              const order = column.getIsSorted();
              const Arrow = order === "asc" ? ArrowUp : ArrowDown;
              return (
                <th
                  key={column.id}
                  className={columns[i].numeric ? "numeric" : undefined}
                  style={{ width: columns[i].width }}
                  aria-sort={order ? `${order}ending` : undefined}
                >
                  <button type="button" onClick={column.getToggleSortingHandler()}>
                    {column.id}
                    {order && <Arrow aria-hidden />}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody style={{ "--above": `${items.at(0)?.start ?? 0}px` } as object}>
          {items.map(({ index }) => (
            <tr
              key={rows[index].id}
              {...((ticksOf?.(rows[index].original) ?? 0) >= ahead && AHEAD)}
              aria-rowindex={index + 2}
              data-index={index}
              ref={virtualizer.measureElement}
            >
              {columns.map(({ title, text, numeric, cell = text }) => (
                <td
                  key={title}
                  className={numeric ? "numeric" : undefined}
                  title={dense ? text(rows[index].original) : undefined}
                >
                  {cell(rows[index].original)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="table-note">No {name} match the filter.</p>}
    </div>
  );
}
