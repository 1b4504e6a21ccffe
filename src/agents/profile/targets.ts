import { Access } from "../../classfile/types.ts";
import type { Profile, ProfileSettings, SkipReason } from "../../protocol/index.ts";
import type { CallTree, JavaClass, JavaMethod } from "../api/index.ts";
import { type Bodies, type Body, isLeaf, trivialKind } from "./bodies.ts";
import { type GraphView, keyOf, nameOf } from "./graph-view.ts";
import type { Installer } from "./installer.ts";
import type { Chosen, Selection } from "./selection.ts";
import { isServletMethod } from "./servlets.ts";
import type { Tally } from "./tally.ts";

export interface Parts {
  readonly settings: ProfileSettings;
  readonly selection: Selection;
  readonly tree: CallTree;
  readonly bodies: Bodies;
  readonly installer: Installer;
  readonly tally: Tally;
  readonly view: GraphView | undefined;
}

interface Target {
  reason: SkipReason | undefined;
  /** It has not been entered, so its callees are not known. */
  isPending: boolean;
}

/** The methods that are to be counted: decides on each one's probes, or why it gets none. */
export class Targets {
  readonly chosen = new Map<JavaMethod, Chosen>();
  private readonly parts: Parts;
  private readonly targets = new Map<JavaMethod, Target>();

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** Says whether its callees are wanted now. An entry also shows who calls a method that no known code does. */
  admit(method: JavaMethod, hasCaller: boolean): boolean {
    const { settings, tree, bodies, view } = this.parts;
    if (this.targets.has(method)) return !this.targets.get(method)?.isPending;
    const body = bodies.of(method);
    const reason = this.reasonToSkip(method, body);
    const isPending = settings.scheme === "lazy" && !reason && !isLeaf(body as Body);
    if (isPending || (view && !reason && !hasCaller)) tree.notifyEntry(method);
    this.set(method, { reason, isPending });
    return !isPending;
  }

  has(method: JavaMethod): boolean {
    return this.targets.has(method);
  }

  entered(method: JavaMethod): void {
    const target = this.targets.get(method);
    if (!target?.isPending) return;
    target.isPending = false;
    this.show(method, target);
  }

  tooLarge(method: JavaMethod): void {
    const target: Target = { reason: "too large", isPending: false };
    this.targets.set(method, target);
    this.show(method, target);
  }

  /** The class's methods have lost their probes, and a getter may be one no more. Gives those whose callees are due. */
  redefined(type: JavaClass): JavaMethod[] {
    return type.methods.filter((method) => {
      const target = this.targets.get(method);
      if (target === undefined) return false;
      const reason = this.reasonToSkip(method, this.parts.bodies.of(method));
      this.set(method, { reason, isPending: target.isPending && !reason });
      return !target.isPending || reason !== undefined;
    });
  }

  lists(): Pick<Profile, "instrumented" | "skipped"> {
    const byName = new Map(
      Array.from(this.targets, ([method, { reason }]) => [keyOf(nameOf(method)), { method, reason }]),
    );
    const all = [...byName.values()];
    return {
      instrumented: all.flatMap(({ method, reason }) => (reason ? [] : nameOf(method))),
      skipped: all.flatMap(({ method, reason }) => (reason ? { ...nameOf(method), reason } : [])),
    };
  }

  private set(method: JavaMethod, target: Target): void {
    const { settings, selection, installer, tally } = this.parts;
    const role = this.chosen.get(method)?.role ?? (selection.isRootless ? "root" : "method");
    this.targets.set(method, target);
    const isServlet = settings.servlets && isServletMethod(method);
    installer.plan(method, { entry: target.reason ? undefined : `${role}Entry`, isServlet });
    if (!target.reason) tally.register(method, role === "marker");
    this.show(method, target);
  }

  private show(method: JavaMethod, { reason, isPending }: Target): void {
    const role = this.chosen.get(method)?.role ?? "method";
    this.parts.view?.describe(method, {
      role,
      state: reason ? "skipped" : isPending ? "pending" : "instrumented",
      reason,
    });
  }

  private reasonToSkip(method: JavaMethod, body: Body | undefined): SkipReason | undefined {
    const { getters, empty } = this.parts.settings;
    if (body === undefined) return method.isNative ? "native" : "abstract";
    if (method.modifiers & Access.BRIDGE) return "bridge";
    const kind = this.chosen.get(method)?.isNamed ? undefined : trivialKind(body);
    return (kind === "empty" ? empty : getters) ? undefined : kind;
  }
}
