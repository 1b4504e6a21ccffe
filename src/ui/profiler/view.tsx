import { type ReactNode, useMemo } from "react";
import type { Profile } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import type { TreeFrame } from "./methods.ts";
import { formatShare, type Metric } from "./metric.ts";
import { type Tree, treeOf } from "./tree.ts";

/** What every view of the results is given. */
export interface ViewProps {
  profile: Profile;
  metric: Metric;
  /** Where a filter goes, and where the view's other controls go. */
  toolbar: HTMLElement | null;
  strip: HTMLElement | null;
}

export function useTree(profile: Profile, metric: Metric): Tree {
  const foldRecursion = useApp((state) => state.profilerDisplay.foldRecursion);
  const mergeThreads = useApp((state) => state.profilerDisplay.mergeThreads);
  return useMemo(
    () => treeOf(profile, metric, { foldRecursion, mergeThreads }),
    [profile, metric, foldRecursion, mergeThreads],
  );
}

export function ShapeSwitches({ profile }: { profile: Profile }): ReactNode {
  const threads = profile.labels.filter(({ kind }) => kind === "thread").length;
  return (
    <>
      <DisplaySwitch name="foldRecursion">Fold recursion</DisplaySwitch>
      {threads > 1 && <DisplaySwitch name="mergeThreads">Merge threads</DisplaySwitch>}
    </>
  );
}

interface DisplaySwitchProps {
  name: "foldRecursion" | "mergeThreads" | "perRootCall";
  children: ReactNode;
}

export function DisplaySwitch({ name, children }: DisplaySwitchProps): ReactNode {
  const checked = useApp((state) => state.profilerDisplay[name]);
  return (
    <label className="with-icon">
      <input type="checkbox" checked={checked} onChange={() => app().displayProfile({ [name]: !checked })} />
      {children}
    </label>
  );
}

export function Search({ onChange }: { onChange(text: string): void }): ReactNode {
  return (
    <input
      type="search"
      className="filter"
      aria-label="Find a method"
      placeholder="Find a method"
      onChange={({ target }) => onChange(target.value.trim().toLowerCase())}
    />
  );
}

export function matcherOf(search: string): ((frame: TreeFrame) => boolean) | undefined {
  return search ? ({ key }) => key.split("(")[0].toLowerCase().includes(search) : undefined;
}

/** A percentage over a bar of that length. */
export function Share({ part, whole }: { part: number; whole: number }): ReactNode {
  const share = formatShare(part, whole);
  return (
    <span className="share" style={{ "--share": share } as object}>
      {share}
    </span>
  );
}

export const countsCalls = ({ settings }: Profile): boolean => settings.scheme !== "sample";
