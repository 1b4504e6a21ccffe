import { csvFormatRows } from "d3-dsv";

/** A spreadsheet runs a cell that starts like a formula, so such text gets the apostrophe that keeps it text. */
export function toCsv(rows: string[][]): string {
  return `${csvFormatRows(rows.map((row) => row.map((cell) => cell.replace(/^[=+\-@\t\r]/, "'$&"))))}\n`;
}
