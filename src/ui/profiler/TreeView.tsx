import { type ReactNode, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { app } from "../app-store.ts";
import { RowLink } from "../components/buttons.tsx";
import { RowList } from "../components/RowList.tsx";
import { type Branch, type BranchRow, callTree, invertedTree, rowsOf } from "./branches.ts";
import { MethodText, openMethod } from "./MethodLink.tsx";
import { formatNumber } from "./metric.ts";
import { countsCalls, matcherOf, Search, ShapeSwitches, Share, useTree, type ViewProps } from "./view.tsx";

/** The costly paths start unfolded: those with this share of the whole, and down to this level. */
const UNFOLDED = { share: 0.1, callTree: 40, inverted: 12 };

export function TreeView({ profile, metric, toolbar, strip, inverted }: ViewProps & { inverted: boolean }): ReactNode {
  const tree = useTree(profile, metric);
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [selected, setSelected] = useState<string>();
  const [search, setSearch] = useState("");
  const [whole] = tree.total;

  const top = useMemo(() => (inverted ? invertedTree : callTree)(tree, matcherOf(search)), [tree, inverted, search]);
  const rows = useMemo(() => {
    const startsOpen = ({ weight }: Branch, level: number): boolean =>
      (search !== "" && !inverted) ||
      (weight >= whole * UNFOLDED.share && level < (inverted ? UNFOLDED.inverted : UNFOLDED.callTree));
    return rowsOf(top, (branch, level) => toggled.get(branch.key) ?? startsOpen(branch, level));
  }, [top, toggled]);

  function select({ key, frame }: BranchRow): void {
    setSelected(key);
    app().selectMethod(frame.method);
  }

  const counted = countsCalls(profile);
  return (
    <>
      {toolbar && createPortal(<Search onChange={setSearch} />, toolbar)}
      {strip && createPortal(<ShapeSwitches profile={profile} />, strip)}
      <div className="tree-head" aria-hidden>
        <span className="name">{inverted ? "Method, then its callers" : "Method, then its callees"}</span>
        <span>Share</span>
        {!inverted && <span>Total {metric.title.toLowerCase()}</span>}
        <span>Self {metric.title.toLowerCase()}</span>
        {counted && <span>Calls</span>}
      </div>
      {rows.length === 0 && <p className="table-note">No method matches.</p>}
      {rows.length > 0 && (
        <RowList
          role="tree"
          label={inverted ? "Inverted tree" : "Call tree"}
          className="cost-tree"
          rows={rows}
          selected={selected}
          onActivate={select}
          onToggle={({ key, expanded }) => setToggled(new Map(toggled).set(key, !expanded))}
          onKey={({ key }, { frame }) => key === "F4" && frame.method && openMethod(frame.method)}
        >
          {({ frame: { method, label }, weight, self, calls }) => (
            <>
              <span className="name code clip">
                {method ? (
                  <RowLink onFollow={() => openMethod(method)}>
                    <MethodText method={method} />
                  </RowLink>
                ) : (
                  label
                )}
              </span>
              <Figure name="share">
                <Share part={weight} whole={whole} />
              </Figure>
              {!inverted && <Figure name="total">{metric.format(weight)}</Figure>}
              <Figure name="self">{metric.format(self)}</Figure>
              {counted && <Figure name="calls">{method && formatNumber(calls)}</Figure>}
            </>
          )}
        </RowList>
      )}
    </>
  );
}

/** A tree has no column headers, so each figure says what it is. */
function Figure({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <span className="figure">
      {children && <span className="visually-hidden"> {name} </span>}
      {children}
    </span>
  );
}
