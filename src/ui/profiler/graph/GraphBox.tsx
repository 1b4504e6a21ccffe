import { Box as ClassIcon, Package } from "lucide-react";
import { memo } from "react";
import { formatCount } from "../../format.ts";
import { methodKey } from "../methods.ts";
import { formatBrief } from "../metric.ts";
import { BOX, type Placed } from "./scene.ts";
import { explain, LOOKS, lookOf, statusOf } from "./states.ts";

interface GraphBoxProps {
  id: string;
  index: number;
  box: Placed;
  calls: number;
  /** Of the whole profile, in the box's own methods. */
  share: string;
  selected: boolean;
}

export const GraphBox = memo(({ id, index, box, calls, share, selected }: GraphBoxProps) => {
  const { level, label, members, x, y } = box;
  const [node] = members;
  const folded = level !== "method";
  const Icon = folded ? { class: ClassIcon, package: Package }[level] : LOOKS[lookOf(node)].icon;
  const status = folded ? `${level} of ${formatCount(members.length, "method")}` : statusOf(node);
  const summary = calls > 0 ? `${status}, ${formatCount(calls, "call")}, ${share} self` : status;
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus for it
    <div
      id={id}
      role="option"
      aria-selected={selected}
      aria-label={`${label}: ${summary}`}
      title={`${folded ? box.key : methodKey(node)}\n${summary}\n${folded ? "Double-click to unfold it." : explain(node)}`}
      className={folded ? "box folded" : `box ${node.role} ${node.state}`}
      data-index={index}
      style={{ left: x, top: y, ...BOX, "--share": share } as object}
    >
      <Icon aria-hidden />
      <span className="clip clip-start">
        <bdi>{label}</bdi>
      </span>
      <span className="note">
        {folded ? members.length.toLocaleString("en") : (node.reason ?? (calls > 0 && `${formatBrief(calls)}×`))}
      </span>
    </div>
  );
});
