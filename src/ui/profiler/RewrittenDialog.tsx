import { type ReactNode, useMemo } from "react";
import type { Instruction } from "../../protocol/index.ts";
import { useApp } from "../app-store.ts";
import { listingRows, parseConstant } from "../bytecode/listing.ts";
import { closeDialog, Modal } from "../components/Modal.tsx";
import { RowList } from "../components/RowList.tsx";
import { formatCount, formatParameters } from "../format.ts";
import { explain } from "./graph/states.ts";

type Rewritten = Instruction & { probe?: boolean };

export function RewrittenDialog({ node: id }: { node: number }): ReactNode {
  const node = useApp((state) => state.callGraph.nodes.at(id));
  const code = useApp(({ rewritten }) => (rewritten?.node === id ? rewritten : undefined));
  if (!node) return null;
  const added = code?.after?.filter(({ probe }) => probe).length;
  return (
    <Modal
      title={`${node.class}.${node.method}${formatParameters(node.descriptor)}`}
      description={added ? `The profiler has added ${formatCount(added, "instruction")}, marked +.` : explain(node)}
      variant="wide"
    >
      {code && code.before.length > 0 && (
        <div className="rewritten">
          <Listing title="Before" instructions={code.before} />
          {code.after && <Listing title="After" instructions={code.after} />}
        </div>
      )}
      <div className="dialog-buttons">
        <button type="button" className="button push" onClick={closeDialog}>
          Close
        </button>
      </div>
    </Modal>
  );
}

function Listing({ title, instructions }: { title: string; instructions: Rewritten[] }): ReactNode {
  const rows = useMemo(
    () => listingRows(instructions.map((one) => (one.probe ? { ...one, line: undefined } : one))),
    [instructions],
  );
  return (
    <section className="column">
      <h3>{title}</h3>
      <RowList role="listbox" label={title} className="code" rows={rows} onActivate={() => {}}>
        {({ bci, mnemonic, operands, comment, line, startsLine, probe }: Rewritten & { startsLine: boolean }) => (
          <span className={probe ? "instruction probe" : "instruction"} title={comment}>
            <span className="source-line">{probe ? "+" : startsLine && `L${line}`}</span>{" "}
            <span className="bci">{bci}</span> <span className="mnemonic">{mnemonic}</span>{" "}
            <span className="operands clip">{comment ? parseConstant(comment, "").brief : operands}</span>
          </span>
        )}
      </RowList>
    </section>
  );
}
