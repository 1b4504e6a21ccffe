import type { Diagram, Queries, Value, Variable } from "../../../protocol/index.ts";
import type { Activation } from "../stacks.ts";
import type { Inspector } from "./inspector.ts";

const BOXED: readonly Value["kind"][] = ["array", "collection", "map", "object"];

/** Breadth first, so that the limit cuts off what is furthest from the frames. */
export function diagramOf(
  inspector: Inspector,
  stack: readonly Activation[],
  isShown: (frame: Activation) => boolean,
  { thread, maxFrames, maxObjects, maxChildren }: Queries["diagram"]["params"],
): Diagram {
  const reached = new Map<number | undefined, Value>();
  const follow = (variables: Variable[]): Variable[] => {
    for (const value of variables.flatMap(({ key, value }) => (key ? [key, value] : [value]))) {
      if (BOXED.includes(value.kind) && !reached.has(value.objectId)) reached.set(value.objectId, value);
    }
    return variables;
  };
  const childrenOf = ({ children }: Pick<Value, "children">): Variable[] =>
    children ? follow(inspector.children({ ref: children.ref, start: 0, count: maxChildren }).variables) : [];

  const depths = [...stack.keys()].filter((depth) => depth === 0 || isShown(stack[depth]));
  const classes = new Map<string, Value["children"]>();
  const frames = depths.slice(0, maxFrames).map((depth) => {
    const [frame] = inspector.frames({ thread, start: depth, count: 1 }).frames;
    const { variables, statics } = inspector.variables({ thread, depth });
    if (statics && !frame.library) classes.set(frame.className, statics);
    return { frame, variables: follow(variables) };
  });
  const statics = [...classes].map(([className, children]) => ({ className, variables: childrenOf({ children }) }));
  const objects: Diagram["objects"] = [];
  for (const value of reached.values()) {
    if (objects.length >= maxObjects) break;
    objects.push({ value, variables: childrenOf(value), total: value.children?.count ?? 0 });
  }
  const omitted = { frames: depths.length - frames.length, objects: reached.size > objects.length };
  return { frames, statics, objects, omitted };
}
