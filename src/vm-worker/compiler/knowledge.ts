import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import { Variant } from "../interpreter/code-writer.ts";
import { ClassLayout } from "../memory/layout.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";
import { LEAST_ROOM } from "./convention.ts";
import { Directives } from "./directives.ts";
import { MethodCode } from "./method-code.ts";
import { type ProfileLegacy, Profiles } from "./profile.ts";

/** What has become of one version of a method. */
export class History {
  /** The instructions, its own or inlined ones, at which its code has trapped. */
  readonly failedSites = new Set<number>();
  /** The entries, its own or its loops', whose profile is ready for level 4. */
  readonly ripe = new Set<number>();
  /** How often its code was dropped for its traps. */
  recompilations = 0;
  /** Of its code at level 4, with all that is inlined. */
  optimizedSize = 0;
  /** Why it can never be compiled. */
  refusal: string | undefined;
  readonly codes: (MethodCode | undefined)[] = [];

  /** Forgets what running it has taught. */
  clear(): void {
    this.failedSites.clear();
    this.ripe.clear();
    this.recompilations = 0;
  }
}

/** In decoded instructions. The host's compilers take more than linear time. */
const HUGE = 6000;

function usesSubroutines({ code }: Method): boolean {
  const bytecode = code?.bytecode ?? new Uint8Array();
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1)
    if (bytecode[bci] === Opcode.jsr || bytecode[bci] === Opcode.jsr_w) return true;
  return false;
}

/** What the compiler knows about the program, and keeps between compilations. */
export class Knowledge {
  readonly profiles: Profiles;
  readonly directives: Directives;
  private readonly vm: Vm;
  private readonly histories = new WeakMap<Method, History>();
  /** The records of the methods that some class overrides, among the first `classesSeen`. */
  private readonly overridden = new Set<number>();
  private classesSeen = 0;

  constructor(vm: Vm, profiles: ProfileLegacy | undefined) {
    this.vm = vm;
    this.profiles = new Profiles(vm, profiles);
    this.directives = new Directives(vm.options);
  }

  historyOf(method: Method): History {
    const history = this.histories.get(method) ?? new History();
    this.histories.set(method, history);
    return history;
  }

  /** Or why it cannot be compiled. */
  codeOf(method: Method, variant: Variant = Variant.fused): MethodCode | string {
    const { vm } = this;
    if (vm.code.existingEntry(method, variant) === 0) return "it has never run";
    const history = this.historyOf(method);
    if (history.codes.length === 0) {
      if (vm.code.count(method, Variant.fused) > HUGE) history.refusal = "it is too large";
      else if (method.frameBytes > LEAST_ROOM / 2) history.refusal = "it has too many local variables";
      else if (usesSubroutines(method)) history.refusal = "it uses jsr and ret";
    }
    history.codes[variant] ??= new MethodCode(vm, method, variant);
    return history.refusal ?? history.codes[variant];
  }

  /** Likewise, for a call of it. Each that an agent hears of would leave the code again at once. */
  calleeCodeOf(method: Method): MethodCode | string {
    const { probes } = this.vm;
    const code = this.codeOf(method);
    const isWatched = typeof code !== "string" && (probes.watchesEntry(method) || probes.watchesExit(method));
    return isWatched ? "an agent watches its calls" : code;
  }

  /** Whether no loaded class overrides a method that vtables hold. */
  isUnique(method: Method): boolean {
    this.findOverrides();
    return !this.overridden.has(method.address);
  }

  /** Looks at the classes that are new, and gives the records of the methods that they are the first to override. */
  findOverrides(): number[] {
    const { classes, memory } = this.vm;
    const found: number[] = [];
    for (; this.classesSeen < classes.all.length; this.classesSeen++) {
      const { mirror, superclass } = classes.all[this.classesSeen];
      for (let index = 0; superclass && index < superclass.vtable.length; index++) {
        const inherited = memory.word(superclass.mirror + ClassLayout.vtable + index * 4);
        if (inherited === memory.word(mirror + ClassLayout.vtable + index * 4) || this.overridden.has(inherited))
          continue;
        this.overridden.add(inherited);
        found.push(inherited);
      }
    }
    return found;
  }

  /** For when vtables have changed. */
  forgetOverrides(): void {
    this.overridden.clear();
    this.classesSeen = 0;
  }
}
