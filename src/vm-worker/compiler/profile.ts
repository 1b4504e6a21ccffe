import { Instruction } from "../interpreter/instruction.ts";
import { PROFILES, type Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";

/** What level 3 counts at one instruction. */
export const SiteLayout = {
  /** How often it ran, or for a branch how often it was not taken. */
  count: 0,
  taken: 4,
  /** At a call or a type test: the first two classes that it saw. */
  firstClass: 4,
  secondClass: 8,
  secondCount: 12,
  others: 16,
  size: 24,
} as const;

export interface SeenClasses {
  /** The more frequent first, each with its share of all. */
  readonly classes: readonly { readonly type: JavaClass; readonly share: number }[];
  readonly hasOthers: boolean;
}

/** A site's key is its pc. These stand for a method's entries, and for the turns of the loop that starts at a pc. */
export const METHOD_KEY = 0;
export const loopKey = (pc: number): number => pc + 1;
/** And this for what is left until the code that is entered there goes on to the next level. */
export const countdownKey = (pc: number): number => pc + 2;

/** Where a checkpoint's sites lie. Its VM goes on adding to `sites`, but only from `top` on. */
export interface ProfileLegacy {
  readonly sites: WeakMap<Method, Map<number, number>>;
  readonly top: number;
  readonly earlier: ProfileLegacy | undefined;
}

/** The counters that compiled code keeps, by method and then by instruction. They add up over recompilations. */
export class Profiles {
  private readonly vm: Vm;
  private readonly sites = new WeakMap<Method, Map<number, number>>();
  /** The first site is where all count that have found no room. Nothing reads it. */
  private top: number;
  private readonly inherited: ProfileLegacy | undefined;

  constructor(vm: Vm, legacy: ProfileLegacy | undefined) {
    this.vm = vm;
    this.inherited = legacy;
    this.top = legacy?.top ?? PROFILES.start + SiteLayout.size;
  }

  legacy(): ProfileLegacy {
    const { sites, top, inherited } = this;
    return inherited?.top === top ? inherited : { sites, top, earlier: inherited };
  }

  /** The address of a site's counters. */
  claim(method: Method, key: number): number {
    const sites = this.sitesOf(method);
    const known = sites.get(key);
    if (known !== undefined) return known;
    if (this.top + SiteLayout.size > PROFILES.end) return PROFILES.start;
    const address = this.top;
    this.top += SiteLayout.size;
    sites.set(key, address);
    return address;
  }

  get usedBytes(): number {
    return this.top - PROFILES.start;
  }

  /** Code that counts may still be in use, so the sites stay, and so do its countdowns. */
  clear(method: Method): void {
    for (const [key, address] of this.sitesOf(method))
      if (key % Instruction.size !== countdownKey(0)) this.vm.memory.u8.fill(0, address, address + SiteLayout.size);
  }

  /** For classes that have been unloaded. A site that has seen one starts again with its classes. */
  forgetClasses(mirrors: ReadonlySet<number>): void {
    const { memory } = this.vm;
    for (let site = PROFILES.start; site < this.top; site += SiteLayout.size) {
      if (
        mirrors.has(memory.word(site + SiteLayout.firstClass)) ||
        mirrors.has(memory.word(site + SiteLayout.secondClass))
      )
        memory.u8.fill(0, site + SiteLayout.firstClass, site + SiteLayout.size);
    }
  }

  /** 0 where nothing was counted. */
  read(method: Method, key: number, name: keyof typeof SiteLayout = "count"): number {
    const address = this.sitesOf(method).get(key);
    return address === undefined ? 0 : this.vm.memory.word(address + SiteLayout[name]) >>> 0;
  }

  classesAt(method: Method, pc: number): SeenClasses {
    const read = (name: keyof typeof SiteLayout): number => this.read(method, pc, name);
    const [all, second, others] = [read("count"), read("secondCount"), read("others")];
    const seen = [
      { mirror: read("firstClass"), count: all - second - others },
      { mirror: read("secondClass"), count: second },
    ];
    const classes = seen
      .filter(({ mirror }) => mirror !== 0)
      .map(({ mirror, count }) => ({ type: this.vm.classes.ofMirror(mirror as Ref), share: count / all }))
      .sort((left, right) => right.share - left.share);
    return { classes, hasOthers: others > 0 };
  }

  private sitesOf(method: Method): Map<number, number> {
    let sites = this.sites.get(method);
    if (sites) return sites;
    sites = new Map();
    for (let legacy = this.inherited; legacy; legacy = legacy.earlier)
      for (const [key, address] of legacy.sites.get(method) ?? []) if (address < legacy.top) sites.set(key, address);
    this.sites.set(method, sites);
    return sites;
  }
}
