import { type ReactNode, useMemo } from "react";
import type { MethodName, ProfileMethod } from "../../protocol/index.ts";
import { CodeLink } from "../components/CodeLink.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { formatParameters } from "../format.ts";
import { MethodLink } from "./MethodLink.tsx";
import { formatNumber, type Metric } from "./metric.ts";
import { wholeCost } from "./tree.ts";
import { countsCalls, Share, type ViewProps } from "./view.tsx";

export const METHOD_COLUMN: Column<MethodName> = {
  title: "Method",
  text: (method) => `${method.class}.${method.method}${formatParameters(method.descriptor)}`,
  cell: (method) => <MethodLink method={method} />,
};

/** It sorts and exports the plain number. */
export function numberColumn<T>(
  title: string,
  of: (row: T) => number,
  show: (value: number, row: T) => ReactNode,
): Column<T> {
  return { title, width: "100px", numeric: true, text: (row) => `${of(row)}`, cell: (row) => show(of(row), row) };
}

export function costColumn<T>(title: string, metric: Metric, of: (row: T) => number): Column<T> {
  return { ...numberColumn(title, of, metric.format), unit: metric.unit };
}

export function HotMethods({ profile, metric, toolbar }: ViewProps): ReactNode {
  const rows = useMemo(() => profile.methods.toSorted((a, b) => b[metric.self] - a[metric.self]), [profile, metric]);
  const columns = useMemo((): Column<ProfileMethod>[] => {
    const whole = wholeCost(profile, metric);
    const unit = metric.title.toLowerCase();
    const counts: Column<ProfileMethod>[] = [
      numberColumn("Calls", ({ calls }) => calls, formatNumber),
      costColumn("Total per call", metric, (row) => row[metric.total] / Math.max(row.calls, 1)),
    ];
    return [
      METHOD_COLUMN,
      numberColumn<ProfileMethod>(
        "Share",
        (row) => row[metric.self] / (whole || 1),
        (part) => <Share part={part} whole={1} />,
      ),
      costColumn<ProfileMethod>(`Self ${unit}`, metric, (row) => row[metric.self]),
      costColumn<ProfileMethod>(`Total ${unit}`, metric, (row) => row[metric.total]),
      ...(countsCalls(profile) ? counts : []),
    ];
  }, [profile, metric]);
  return <DataTable name="hot methods" columns={columns} rows={rows} toolbar={toolbar} dense />;
}

interface Measured {
  kind: string;
  name: string;
  link: ReactNode;
  count: number;
  total: number;
}

/** What is measured apart from the tree: markers and stopwatches. */
export function Markers({ profile, metric, toolbar }: ViewProps): ReactNode {
  const rows = useMemo(
    (): Measured[] => [
      ...profile.markers.map(({ name, method, calls, [metric.total]: total }) => {
        const link = <MethodLink method={profile.methods[method]} />;
        return { kind: "marker", name, link, count: calls, total };
      }),
      ...profile.stopwatches.map(({ point, hits, [metric.total]: total }) => {
        const [, className = "", lines] = point.split(":");
        const name = `${className}:${lines}`;
        const link = (
          <CodeLink className={className} line={Number.parseInt(lines, 10)}>
            {name}
          </CodeLink>
        );
        return { kind: "stopwatch", name, link, count: hits, total };
      }),
    ],
    [profile, metric],
  );
  const columns = useMemo(
    (): Column<Measured>[] => [
      { title: "Name", text: ({ name }) => name, cell: ({ link }) => link },
      { title: "Kind", width: "100px", text: ({ kind }) => kind },
      numberColumn("Count", ({ count }) => count, formatNumber),
      costColumn(`Total ${metric.title.toLowerCase()}`, metric, ({ total }) => total),
      costColumn("Average", metric, ({ total, count }) => total / Math.max(count, 1)),
    ],
    [metric],
  );
  return <DataTable name="markers" columns={columns} rows={rows} toolbar={toolbar} dense />;
}
