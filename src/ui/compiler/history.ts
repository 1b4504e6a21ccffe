import type { Compilation, CompilerBatch, CompilerStatus, DroppedCode } from "../../protocol/index.ts";

/** A HotSwap stress mode compiles and drops without end. */
const MAX_DROPPED_OF_METHOD = 12;
const MAX_DEOPTIMIZATIONS = 5000;

export interface Code extends Compilation {
  dropped?: DroppedCode;
}

export interface CompiledMethod {
  method: number;
  /** Oldest first: all that is in use, and the latest that was dropped. */
  codes: Code[];
  /** Exact, as are the history's. */
  compilations: number;
  deoptimizations: number;
}

export interface CompilerHistory {
  /** Undefined before a run. */
  status: CompilerStatus | undefined;
  methods: ReadonlyMap<number, CompiledMethod>;
  /** The latest, oldest first. */
  deoptimizations: DroppedCode[];
  forgotten: number;
}

export const NO_COMPILATIONS: CompilerHistory = {
  status: undefined,
  methods: new Map(),
  deoptimizations: [],
  forgotten: 0,
};

/** Code that better code replaces has done nothing wrong. */
const isDeoptimization = ({ cause }: DroppedCode): boolean => cause !== "replaced";

export function extendCompilations(
  history: CompilerHistory,
  { compiled, dropped, status }: CompilerBatch,
): CompilerHistory {
  const methods = new Map(history.methods);
  const recordOf = (method: number): CompiledMethod =>
    methods.get(method) ?? { method, codes: [], compilations: 0, deoptimizations: 0 };
  for (const code of compiled) {
    const record = recordOf(code.method);
    methods.set(code.method, { ...record, codes: [...record.codes, code], compilations: record.compilations + 1 });
  }
  for (const drop of dropped) {
    const record = recordOf(drop.method);
    const codes = record.codes.map((code) => (code.id === drop.id ? { ...code, dropped: drop } : code));
    const stale = codes.filter((code) => code.dropped).slice(0, -MAX_DROPPED_OF_METHOD);
    methods.set(drop.method, {
      ...record,
      codes: codes.filter((code) => !stale.includes(code)),
      deoptimizations: record.deoptimizations + Number(isDeoptimization(drop)),
    });
  }
  const all = [...history.deoptimizations, ...dropped.filter(isDeoptimization)];
  const forgotten = history.forgotten + Math.max(all.length - MAX_DEOPTIMIZATIONS, 0);
  return { status, methods, deoptimizations: all.slice(-MAX_DEOPTIMIZATIONS), forgotten };
}

/** The best that is in use, and of two at one level that for the whole method. */
export function bestCode({ codes }: CompiledMethod): Code | undefined {
  const rank = ({ level, loop }: Code): number => level * 2 + Number(!loop);
  return codes.filter(({ dropped }) => !dropped).sort((a, b) => rank(b) - rank(a))[0];
}

/** 0 is the interpreter. */
export const levelOf = (method: CompiledMethod): number => bestCode(method)?.level ?? 0;

export const LEVELS = ["interpreted", "plain", "counting", "profiling", "optimized"];
