export interface Row {
  key: string;
  /** From 1. */
  level?: number;
  /** Undefined where the row has nothing to unfold. */
  expanded?: boolean | undefined;
}

const PAGE = 10;

/** What a key does in a tree, as ARIA's tree pattern has it: an action on the row, or the row to move to. */
export function navigate(rows: Row[], cursor: number, key: string): number | "toggle" | "activate" | undefined {
  const { level = 1, expanded } = rows[cursor];
  const within = (index: number): number => Math.min(Math.max(index, 0), rows.length - 1);
  switch (key) {
    case "ArrowDown":
      return within(cursor + 1);
    case "ArrowUp":
      return within(cursor - 1);
    case "PageDown":
      return within(cursor + PAGE);
    case "PageUp":
      return within(cursor - PAGE);
    case "Home":
      return 0;
    case "End":
      return rows.length - 1;
    case "ArrowRight":
      if (expanded === undefined) return undefined;
      return expanded ? within(cursor + 1) : "toggle";
    case "ArrowLeft": {
      if (expanded) return "toggle";
      const parent = rows.findLastIndex((row, index) => index < cursor && (row.level ?? 1) < level);
      return parent < 0 ? undefined : parent;
    }
    case "Enter":
    case " ":
      return "activate";
    default:
      return undefined;
  }
}
