import { binaryName } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import type { JavaClass, JavaLoader, JavaMethod } from "../api/index.ts";
import { type Bodies, type Call, callsOf } from "./bodies.ts";
import type { GraphView } from "./graph-view.ts";
import { Hierarchy, isOverridable, type Signature, signatureOf } from "./hierarchy.ts";
import type { Selection } from "./selection.ts";

export interface Explorer {
  /** A method that is included or chosen is reachable. False if it waits for its first entry to be scanned. */
  admit(method: JavaMethod, hasCaller: boolean): boolean;
  /** Whether it is a root or a marker. */
  isChosen(method: JavaMethod): boolean;
  /** Reachable code may call method handles. */
  usesHandles(): void;
  whenLoaded(loader: JavaLoader, name: string, callback: (type: JavaClass) => void): void;
}

/** All calls of one loader's classes that name one method in one way. */
interface Site {
  readonly call: Call;
  readonly signature: Signature;
  /** This and the next are measured methods. */
  readonly firstCaller: JavaMethod | undefined;
  /** Kept only for the view. */
  readonly callers: Set<JavaMethod>;
  readonly targets: Set<JavaMethod>;
  /** Absent while the loader has not loaded it. */
  type?: JavaClass;
  resolved?: JavaMethod | undefined;
}

/** Library methods that are given nothing through which they could call the program. */
const CLOSED_CLASS =
  /^java\.lang\.(?:(?:Strict)?Math|String|(?:Abstract)?StringBuilder|Integer|Long|Short|Byte|Character|Boolean|Float|Double)$/;
const CLOSED_PARAMETERS = /^\((?:\[*(?:[ZBCSIJFD]|Ljava\/lang\/String;))*\)/;
const CLOSED_CONSTRUCTOR = /^java\.lang\.(?:Object|Record|Enum)$/;

/**
 * What may call a method handle: a proxy's handler can, and so does the reading of a record. The factories behind javac's
 * own call sites use no handle that their arguments do not show.
 */
const HANDLE_USE =
  /^java\/(?:lang\/invoke\/(?!LambdaMetafactory$|StringConcatFactory$)|lang\/reflect\/InvocationHandler$|io\/ObjectInput)/;

/**
 * Finds what the roots can call, without loading a class. Excluded code is scanned as soon as it is reached, since no
 * probe will tell of its entry. The boot loader's is not, unless some of it is included: it can name no other class, so
 * it is taken to call every override of its own methods.
 */
export class Reachability {
  private readonly explorer: Explorer;
  private readonly selection: Selection;
  private readonly bodies: Bodies;
  private readonly view: GraphView | undefined;
  private readonly hierarchy = new Hierarchy();
  /** Each with the measured method that the graph shows as the caller of its callees. */
  private readonly reached = new Map<JavaMethod, JavaMethod | undefined>();
  private readonly scanned = new Set<JavaMethod>();
  private readonly sites = new Map<string, Site>();
  private readonly sitesByCall = new WeakMap<Call, Site>();
  /** By the class that they name. */
  private readonly virtualSites = new Map<JavaClass, Site[]>();
  private readonly unscanned: JavaMethod[] = [];
  private readonly outsideBoot: JavaClass[] = [];
  private scansBoot = false;
  private expectsCallbacks = false;

  constructor(explorer: Explorer, selection: Selection, bodies: Bodies, view: GraphView | undefined) {
    this.explorer = explorer;
    this.selection = selection;
    this.bodies = bodies;
    this.view = view;
  }

  /** Once for each class. */
  addClass(type: JavaClass): void {
    this.hierarchy.add(type);
    if (!this.scansBoot && type.isBoot && this.selection.includes(type)) {
      this.scansBoot = true;
      for (const method of this.reached.keys()) if (method.declaringClass.isBoot) this.unscanned.push(method);
    }
    if (!type.isBoot) this.outsideBoot.push(type);
    for (const supertype of this.hierarchy.supertypesOf(type))
      for (const site of this.virtualSites.get(supertype) ?? []) this.dispatch(site, type);
    this.reachCallbacks(type);
  }

  /** Its methods have other code, and may have come or gone. */
  redefined(type: JavaClass): void {
    this.hierarchy.forgetMethods(type);
    for (const method of type.methods) if (this.scanned.delete(method)) this.unscanned.push(method);
    const subtypes = this.hierarchy.subtypesOf(type);
    const related = new Set(subtypes.flatMap((each) => [...this.hierarchy.supertypesOf(each)]));
    for (const site of this.sites.values()) if (site.type && related.has(site.type)) this.resolve(site, site.type);
    for (const each of subtypes) this.reachCallbacks(each);
  }

  reach(method: JavaMethod, caller?: JavaMethod): void {
    if (this.reached.has(method)) return;
    const { declaringClass: type, descriptor, name } = method;
    const isMeasured = this.explorer.isChosen(method) || (this.selection.includes(type) && !method.isHidden);
    this.reached.set(method, isMeasured ? method : caller);
    if (isMeasured) {
      // Nothing tells who calls a bridge that the JDK calls back.
      const hasCaller = caller !== undefined && (caller.modifiers & Access.BRIDGE) === 0;
      if (this.explorer.admit(method, hasCaller)) this.unscanned.push(method);
    } else if (!this.isOpaque(type)) this.unscanned.push(method);
    const isClosed =
      (CLOSED_CLASS.test(type.name) && CLOSED_PARAMETERS.test(descriptor)) ||
      (name === "<init>" && CLOSED_CONSTRUCTOR.test(type.name));
    if (type.isBoot && !isClosed && name !== "<clinit>") this.expectCallbacks();
  }

  /** For reflection and method handles, whose calls no bytecode shows. */
  reachIndirectly(type: JavaClass, name: string, descriptor: string): void {
    const className = type.name.replaceAll(".", "/");
    const call = { className, name, descriptor, isVirtual: true };
    const key = `#${type.id} ${name}${descriptor}`;
    if (!this.sites.has(key)) this.link(this.addSite(key, call), type);
  }

  /** For a method that has been entered. */
  expand(method: JavaMethod): void {
    if (!this.reached.has(method)) this.reach(method);
    this.unscanned.push(method);
  }

  /** Scans what the calls above have found, and what that leads to. */
  settle(): void {
    for (let method = this.unscanned.pop(); method; method = this.unscanned.pop()) {
      const body = this.scanned.has(method) ? undefined : this.bodies.of(method);
      this.scanned.add(method);
      for (const call of body ? callsOf(body) : []) this.follow(method, call);
    }
  }

  /** Reflection's generated accessors would make targets reachable that no root has called. */
  private isOpaque(type: JavaClass): boolean {
    return (type.isBoot && !this.scansBoot) || type.name.startsWith("jdk.internal.reflect.Generated");
  }

  private follow(method: JavaMethod, call: Call): void {
    const caller = this.reached.get(method);
    const site = this.sitesByCall.get(call) ?? this.siteOf(method.declaringClass, call, caller);
    if (!caller || !this.view || site.callers.has(caller)) return;
    site.callers.add(caller);
    if (site.type) this.show(site, [caller], site.targets);
    else if (this.selection.includesName(binaryName(call.className))) this.view.expect(caller, call);
  }

  private siteOf(owner: JavaClass, call: Call, caller: JavaMethod | undefined): Site {
    const name = binaryName(call.className);
    // No loader knows a hidden class, which names itself without its suffix.
    const isOwn = owner.isHidden && owner.name.startsWith(`${name}/`);
    const key = `${isOwn ? `#${owner.id}` : owner.loader.id} ${name} ${signatureOf(call)} ${call.isVirtual}`;
    if (!owner.isBoot && HANDLE_USE.test(call.className)) this.explorer.usesHandles();
    const known = this.sites.get(key);
    const site = known ?? this.addSite(key, call, caller);
    this.sitesByCall.set(call, site);
    if (!known && isOwn) this.link(site, owner);
    else if (!known) this.explorer.whenLoaded(owner.loader, name, (type) => this.link(site, type));
    return site;
  }

  private addSite(key: string, call: Call, firstCaller?: JavaMethod): Site {
    const site = {
      call,
      signature: signatureOf(call),
      firstCaller,
      callers: new Set<JavaMethod>(),
      targets: new Set<JavaMethod>(),
    };
    this.sites.set(key, site);
    return site;
  }

  private link(site: Site, type: JavaClass): void {
    site.type = type;
    if (site.call.isVirtual) {
      const sites = this.virtualSites.get(type) ?? [];
      sites.push(site);
      this.virtualSites.set(type, sites);
    }
    this.resolve(site, type);
    this.view?.arrived(site.call, site.resolved);
  }

  private resolve(site: Site, type: JavaClass): void {
    site.resolved = this.hierarchy.lookUp(type, site.signature);
    if (site.resolved) this.addTarget(site, site.resolved);
    // A signature-polymorphic method has no declaration with the call's descriptor.
    else if (type.isBoot) this.expectCallbacks();
    if (site.call.isVirtual) for (const subtype of this.hierarchy.subtypesOf(type)) this.dispatch(site, subtype);
  }

  private dispatch(site: Site, receiver: JavaClass): void {
    if (!site.resolved || !isOverridable(site.resolved) || receiver.modifiers & Access.INTERFACE) return;
    // What such a class selects leads to nothing that the resolved method does not.
    if (receiver.isBoot && !this.scansBoot && this.expectsCallbacks) return;
    const selected = this.hierarchy.lookUp(receiver, site.signature, true);
    if (selected) this.addTarget(site, selected);
  }

  private addTarget(site: Site, target: JavaMethod): void {
    if (site.targets.has(target)) return;
    site.targets.add(target);
    this.reach(target, site.firstCaller);
    this.show(site, site.callers, [target]);
  }

  /** An abstract method stands between its callers and its implementations. */
  private show({ resolved }: Site, callers: Iterable<JavaMethod>, targets: Iterable<JavaMethod>): void {
    const { view, reached } = this;
    if (view === undefined) return;
    const isShown = (method: JavaMethod): boolean => reached.get(method) === method;
    const hub = resolved && resolved.modifiers & Access.ABSTRACT && isShown(resolved) ? resolved : undefined;
    for (const target of [...targets].filter(isShown))
      for (const caller of hub && target !== hub ? [hub] : callers) view.connect(caller, target);
  }

  private expectCallbacks(): void {
    if (this.expectsCallbacks) return;
    this.expectsCallbacks = true;
    for (const type of this.outsideBoot) this.reachCallbacks(type);
  }

  /** The VM itself calls a class loader, wherever a name is resolved. */
  private reachCallbacks(type: JavaClass): void {
    const { hierarchy } = this;
    if (type.isBoot || type.modifiers & Access.INTERFACE) return;
    const supertypes = [...hierarchy.supertypesOf(type)];
    if (!this.expectsCallbacks && !supertypes.some(({ name }) => name === "java.lang.ClassLoader")) return;
    const library = supertypes.filter(({ isBoot }) => isBoot);
    const own = supertypes.flatMap((each) => (each.isBoot ? [] : each.methods.filter(isOverridable)));
    for (const signature of new Set<Signature>(own.map(signatureOf))) {
      if (!library.some((each) => hierarchy.declared(each, signature))) continue;
      const selected = hierarchy.lookUp(type, signature, true);
      if (selected && !selected.declaringClass.isBoot) this.reach(selected);
    }
  }
}
