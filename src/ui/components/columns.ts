import { formatBytes } from "../format.ts";
import type { Column } from "./DataTable.tsx";

/** A column of numbers. By default, zero is left blank. */
export function numberColumn<T>(
  title: string,
  width: string,
  of: (row: T) => number,
  show = (value: number): string => (value === 0 ? "" : value.toLocaleString("en")),
): Column<T> {
  return { title, width, numeric: true, text: (row) => `${of(row)}`, cell: (row) => show(of(row)) };
}

export function bytesColumn<T>(title: string, width: string, of: (row: T) => number): Column<T> {
  return { ...numberColumn(title, width, of, (bytes) => (bytes === 0 ? "" : formatBytes(bytes))), unit: "bytes" };
}
