// The control flow of decoded code, in the shape that WebAssembly wants: nested loops, and forward branches.

import * as branches from "../interpreter/branches.ts";
import { RETURN_OPS } from "../interpreter/calls.ts";
import { OPERAND_OPS } from "../interpreter/handlers.ts";
import { BACKWARD, Instruction, PATCHED } from "../interpreter/instruction.ts";
import { throwException } from "../interpreter/throwing.ts";
import type { Memory } from "../memory/memory.ts";

export interface Block {
  readonly start: number;
  /** The pc after its last instruction. */
  readonly end: number;
}

export interface Loop {
  /** The first is the block that it starts with. */
  readonly items: readonly Item[];
  /** Those of inner loops too. */
  readonly blocks: readonly Block[];
}

/** Every branch in a list of items leads to a later one, to the start of a loop around it, or out of the code. */
export type Item = Block | Loop;

export function startOf(item: Item): number {
  return "items" in item ? startOf(item.items[0]) : item.start;
}

export interface Cases {
  readonly keys: readonly number[];
  readonly targets: readonly number[];
  readonly otherwise: number;
}

export function casesAt(memory: Memory, pc: number, isTable: boolean): Cases {
  const table = memory.word(pc + Instruction.x);
  const word = (index: number): number => memory.word(table + index * 4);
  const target = (index: number): number => word(index) & ~BACKWARD;
  const each = (entry: (index: number) => number): number[] => Array.from({ length: word(0) }, (_, at) => entry(at));
  return isTable
    ? { keys: each((at) => word(1) + at), targets: each((at) => target(2 + at)), otherwise: target(2 + word(0)) }
    : { keys: each((at) => word(2 + 2 * at)), targets: each((at) => target(3 + 2 * at)), otherwise: target(1) };
}

const JUMPS = [branches.goForward, branches.goBack, branches.incrementAndGoBack];

/** Nothing for an instruction that leads to the next one only. */
function successorsAt(memory: Memory, pc: number): number[] | undefined {
  const op = memory.u16[pc >> 1] & ~PATCHED;
  const does = OPERAND_OPS[op]?.does;
  if (does && "test" in does) return [pc + Instruction.size, memory.word(pc + Instruction.x)];
  if (op === throwException.op || RETURN_OPS.includes(op)) return [];
  if (does) return undefined;
  if (JUMPS.includes(op)) return [memory.word(pc + Instruction.x)];
  if (op !== branches.tableSwitch.op && op !== branches.lookupSwitch.op) return undefined;
  const { targets, otherwise } = casesAt(memory, pc, op === branches.tableSwitch.op);
  return [...new Set([...targets, otherwise])];
}

interface Node extends Block {
  successors: Node[];
  readonly predecessors: Node[];
  /** In reverse postorder, or -1 while it has not been reached. */
  order: number;
  dominator?: Node;
  /** The start of the innermost loop that it lies in, apart from its own. */
  loop?: Node;
  isHeader: boolean;
}

function findBlocks(memory: Memory, entry: number, end: number): Node {
  const transfers = new Map<number, number[]>();
  const starts = new Set([entry]);
  for (let pc = entry; pc < end; pc += Instruction.size) {
    const successors = successorsAt(memory, pc);
    if (successors === undefined) continue;
    transfers.set(pc, successors);
    for (const start of [pc + Instruction.size, ...successors]) if (start >= entry && start < end) starts.add(start);
  }
  const sorted = [...starts].sort((left, right) => left - right);
  const nodes = new Map<number, Node>();
  sorted.forEach((start, index) => {
    const last = sorted[index + 1] ?? end;
    nodes.set(start, { start, end: last, successors: [], predecessors: [], order: -1, isHeader: false });
  });
  for (const node of nodes.values()) {
    const targets = transfers.get(node.end - Instruction.size) ?? [node.end];
    node.successors = targets.sort((left, right) => left - right).flatMap((start) => nodes.get(start) ?? []);
  }
  return nodes.get(entry) as Node;
}

/** As near to the order of the bytecode as it can be. */
function reversePostorder(first: Node): Node[] {
  const finished: Node[] = [];
  const path = [{ node: first, left: first.successors.length }];
  first.order = 0;
  while (path.length > 0) {
    const step = path[path.length - 1];
    const next = step.node.successors[--step.left];
    if (next === undefined) {
      finished.push(step.node);
      path.pop();
      continue;
    }
    next.predecessors.push(step.node);
    if (next.order < 0) path.push({ node: next, left: next.successors.length });
    next.order = 0;
  }
  finished.reverse().forEach((node, order) => {
    node.order = order;
  });
  return finished;
}

function commonDominator(left: Node, right: Node): Node {
  while (left !== right) {
    if (left.order > right.order) left = left.dominator as Node;
    else right = right.dominator as Node;
  }
  return left;
}

/** Backward edges can be ignored here: one either leads to a dominator, or is left to the interpreter. */
function findLoops(nodes: readonly Node[]): void {
  for (const node of nodes.slice(1))
    node.dominator = node.predecessors.filter(({ order }) => order < node.order).reduce(commonDominator);
  for (const header of nodes.toReversed()) {
    const work = header.predecessors.filter((each) => commonDominator(each, header) === header);
    header.isHeader = work.length > 0;
    for (let node = work.pop(); node; node = work.pop()) {
      while (node.loop) node = node.loop;
      if (node === header) continue;
      node.loop = header;
      const { order } = node;
      work.push(...node.predecessors.filter((each) => each.order < order));
    }
  }
}

/**
 * The code that can be reached from `entry` without passing an earlier instruction, and before `end`. So the code for
 * a loop leaves the loops around it to their own. Exception handlers are left out.
 */
export function flowFrom(memory: Memory, entry: number, end: number): readonly Item[] {
  const nodes = reversePostorder(findBlocks(memory, entry, end));
  if (nodes.every((node) => node.successors.every(({ order }) => order > node.order))) return nodes;
  findLoops(nodes);
  const top: Item[] = [];
  const loops = new Map<Node | undefined, { items: Item[]; blocks: Block[] }>();
  for (const node of nodes) {
    const own = node.isHeader ? { items: [node], blocks: [node] } : undefined;
    if (own) loops.set(node, own);
    (loops.get(node.loop)?.items ?? top).push(own ?? node);
    for (let outer = node.loop; outer; outer = outer.loop) loops.get(outer)?.blocks.push(node);
  }
  return top;
}
