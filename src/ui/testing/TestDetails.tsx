import { Circle, CircleCheck, CircleDot, CircleMinus, CircleSlash, CircleX, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CodeLink } from "../components/CodeLink.tsx";
import { traceLink } from "../console/trace-links.ts";
import { formatCount } from "../format.ts";
import type { TestRow, Verdict } from "./results.ts";

const LOOKS: Record<Verdict, [icon: LucideIcon, word: string]> = {
  passed: [CircleCheck, "passed"],
  failed: [CircleX, "failed"],
  skipped: [CircleMinus, "skipped"],
  running: [CircleDot, "running"],
  stopped: [CircleSlash, "stopped"],
  waiting: [Circle, "not run"],
};

export function VerdictIcon({ verdict }: { verdict: Verdict }): ReactNode {
  const [Icon, word] = LOOKS[verdict];
  return <Icon role="img" aria-label={word} className={`verdict ${verdict}`} />;
}

/** The frames of JUnit, and of the JDK as JUnit calls it. */
const MACHINERY =
  /^\s*at (?:\S*\/)?(?:org\.junit|junit\.framework|vitrine\.junit|jdk\.internal\.reflect|java\.lang\.reflect)\./;

/** Without JUnit's frames, and all that lie below a test's own. */
function ownLines(lines: string[]): string[] {
  let [hasOwn, isBelow] = [false, false];
  return lines.filter((line) => {
    if (!/^\s*at /.test(line)) {
      [hasOwn, isBelow] = [false, false];
      return !/^\s*\.\.\. \d+ more$/.test(line);
    }
    isBelow ||= hasOwn && /at (?:\S*\/)?org\.junit\.(platform|runners)\./.test(line);
    const isOwn = !isBelow && !MACHINERY.test(line);
    hasOwn ||= isOwn;
    return isOwn;
  });
}

export function TestDetails({ row: { node, verdict } }: { row: TestRow }): ReactNode {
  const { name, message, trace, output } = node;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="test-details" aria-label="Test details" tabIndex={0}>
      <p className="with-icon">
        <VerdictIcon verdict={verdict} />
        <strong className="clip">{name}</strong> <span className="tone-muted">{LOOKS[verdict][1]}</span>
      </p>
      {message && <p className={`code preserve test-message ${verdict}`}>{message}</p>}
      {trace && <Trace text={trace} />}
      {output && (
        <div>
          <p className="tone-muted small">Output</p>
          <p className="code preserve">{output}</p>
        </div>
      )}
    </section>
  );
}

function Trace({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const all = text.trimEnd().split("\n");
  const lines = whole ? all : ownLines(all);
  return (
    <div>
      <div className="code preserve">
        {lines.map((line, index) => (
          <TraceLine key={index} line={line} />
        ))}
      </div>
      {lines.length < all.length && (
        <button type="button" className="link small" onClick={() => setWhole(true)}>
          Show {formatCount(all.length - lines.length, "line")} of JUnit's own
        </button>
      )}
    </div>
  );
}

function TraceLine({ line }: { line: string }): ReactNode {
  const link = traceLink(line);
  if (!link) return <div>{line}</div>;
  return (
    <div>
      {line.slice(0, link.from)}
      <CodeLink {...link.place}>{line.slice(link.from, link.to)}</CodeLink>
      {line.slice(link.to)}
    </div>
  );
}
