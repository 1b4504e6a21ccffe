import { Binary, Bookmark, Crosshair, FileCode, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { MethodName, Profile } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { explain, statusOf } from "./graph/states.ts";
import { MethodLink, MethodText, openMethod } from "./MethodLink.tsx";
import { methodKey } from "./methods.ts";
import { formatBrief, formatCost, formatNumber, formatShare, type Metric } from "./metric.ts";
import { type Neighbour, neighboursOf, wholeCost } from "./tree.ts";
import { countsCalls } from "./view.tsx";

const MAX_NEIGHBOURS = 50;

interface MethodDetailsProps {
  method: MethodName;
  profile: Profile | undefined;
  metric: Metric;
}

export function MethodDetails({ method, profile, metric }: MethodDetailsProps): ReactNode {
  const key = methodKey(method);
  const nodes = useApp((state) => state.callGraph.nodes);
  const node = useMemo(() => nodes.find((other) => methodKey(other) === key), [nodes, key]);
  const index = useMemo(() => profile?.methods.findIndex((other) => methodKey(other) === key) ?? -1, [profile, key]);
  const pattern = `${method.class}.${method.method}`;
  const change = (action: () => void) => () => app().attempt(action);
  return (
    <section className="method-details" aria-label="Selected method">
      <div className="with-icon">
        <h3 className="code" title={key}>
          <MethodText method={method} />
        </h3>
        <ToolButton icon={X} label="Close the details" className="push" onClick={() => app().selectMethod(undefined)} />
      </div>
      <div className="with-icon actions">
        <ToolButton icon={FileCode} label="Source" onClick={() => openMethod(method)}>
          Source
        </ToolButton>
        {node && (
          <ToolButton icon={Binary} label="Bytecode before and after" onClick={() => app().showRewritten(node.id)}>
            Bytecode
          </ToolButton>
        )}
        <ToolButton
          icon={Crosshair}
          label="Make it the only root"
          className="push"
          onClick={change(() => app().configureProfiler({ roots: [pattern] }))}
        />
        <ToolButton
          icon={Bookmark}
          label="Make it a marker"
          onClick={change(() => app().addPattern("markers", pattern))}
        />
      </div>
      {node && (
        <p className="tone-muted">
          <span className="tag">{statusOf(node)}</span> {explain(node)}
        </p>
      )}
      {profile && index >= 0 && <Costs profile={profile} index={index} metric={metric} />}
    </section>
  );
}

function Costs({ profile, index, metric }: { profile: Profile; index: number; metric: Metric }): ReactNode {
  const { callers, callees } = useMemo(() => neighboursOf(profile, index, metric), [profile, index, metric]);
  const { calls, [metric.self]: self, [metric.total]: total } = profile.methods[index];
  const whole = wholeCost(profile, metric);
  const counted = countsCalls(profile);

  const list = (title: string, neighbours: Neighbour[]): ReactNode =>
    neighbours.length > 0 && (
      <>
        <h4>{title}</h4>
        <ul aria-label={title}>
          {neighbours.slice(0, MAX_NEIGHBOURS).map(({ frame: { key, method, label }, calls, total }) => (
            <li key={key}>
              {method ? <MethodLink method={method} brief /> : <span className="clip">{label}</span>}
              <span className="push tone-muted">{counted && `${formatBrief(calls)}×`}</span>
              <span>{formatShare(total, whole)}</span>
            </li>
          ))}
          {neighbours.length > MAX_NEIGHBOURS && (
            <li className="tone-muted">and {neighbours.length - MAX_NEIGHBOURS} more</li>
          )}
        </ul>
      </>
    );
  return (
    <>
      <dl>
        {counted && (
          <div>
            <dt>Calls</dt>
            <dd>{formatNumber(calls)}</dd>
          </div>
        )}
        {Object.entries({ Self: self, Total: total }).map(([title, cost]) => (
          <div key={title}>
            <dt>
              {title} {formatShare(cost, whole)}
            </dt>
            <dd>{formatCost(cost, metric)}</dd>
          </div>
        ))}
      </dl>
      {list("Callers", callers)}
      {list("Callees", callees)}
    </>
  );
}
