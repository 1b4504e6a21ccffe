import { Bug, CircleX, Ellipsis, type LucideIcon, Shuffle } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Finding } from "../../protocol/index.ts";
import { app } from "../app-store.ts";
import { withoutPackage } from "../format.ts";
import { type ScheduleRow, scheduleRows } from "./rows.ts";

const ICONS: Partial<Record<ScheduleRow["kind"], LucideIcon>> = {
  switch: Shuffle,
  failure: CircleX,
  omitted: Ellipsis,
};

/** One column a thread, and time runs down. */
export function ScheduleTable({ finding }: { finding: Finding }): ReactNode {
  const rows = useMemo(() => scheduleRows(finding), [finding]);
  const threads = [...new Set(rows.flatMap(({ thread }) => thread ?? []))].sort((a, b) => a - b);
  const scroller = useRef<HTMLDivElement>(null);
  // It opens at the first forced switch, with the steps that lead up to it.
  useEffect(() => {
    const { current } = scroller;
    const row = current?.querySelector<HTMLElement>(".forced, .failure");
    if (current && row) current.scrollTop = row.offsetTop - 3.5 * row.offsetHeight;
  }, [rows]);
  return (
    <div className="schedule" ref={scroller}>
      <table aria-label="The failing schedule">
        <thead>
          <tr>
            <th scope="col">Line</th>
            {threads.map((thread) => (
              <th key={thread} scope="col">
                {finding.threads[thread]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <Row key={index} row={row} threads={threads} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Row({ row, threads }: { row: ScheduleRow; threads: number[] }): ReactNode {
  const { kind, thread, text, place, step } = row;
  const Icon = ICONS[kind];
  const said = (
    <span className="said">
      {Icon && <Icon aria-hidden />}
      {text}
      {thread !== undefined && step !== undefined && (
        <button
          type="button"
          title="Debug from this step"
          aria-label={`Debug from the step that ${text}`}
          onClick={() => app().debugSchedule({ thread, step })}
        >
          <Bug aria-hidden />
        </button>
      )}
    </span>
  );
  return (
    <tr className={kind === "switch" ? "forced" : kind}>
      <td>
        {place && (
          <button type="button" className="link" onClick={() => app().showSchedulePlace(place)}>
            {place.file ?? withoutPackage(place.className)}
            {place.line !== undefined && `:${place.line}`}
          </button>
        )}
      </td>
      {thread === undefined ? (
        <td colSpan={threads.length}>{said}</td>
      ) : (
        threads.map((each) => (
          <td key={each} className={each === thread ? "runs" : undefined}>
            {each === thread && said}
          </td>
        ))
      )}
    </tr>
  );
}
