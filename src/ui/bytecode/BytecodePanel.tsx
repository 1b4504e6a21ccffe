import { Binary, Play, StepForward } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Frame, FrameBytecode, Value } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { CommandButton, RowLink } from "../components/buttons.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { hasCode } from "../store/editor.ts";
import { LinkedValue } from "../variables/ValueText.tsx";
import { type ListingRow, listingRows, parseConstant } from "./listing.ts";
import "./bytecode.css";

export function BytecodePanel(): ReactNode {
  const bytecode = useApp((state) => state.bytecode);
  return (
    <Pane
      name="Bytecode"
      actions={
        <CommandButton id="stepInstruction" icon={StepForward}>
          Instruction
        </CommandButton>
      }
    >
      {bytecode ? (
        <Method {...bytecode} />
      ) : (
        <EmptyState icon={Binary} sampleId="puzzlers">
          The method's instructions and operand stack show here when the program pauses.
        </EmptyState>
      )}
    </Pane>
  );
}

function Method({ frame, code }: { frame: Frame; code: FrameBytecode }): ReactNode {
  const { declaration, instructions, bci, locals, operandStack } = code;
  const rows = useMemo(() => listingRows(instructions), [instructions]);
  const currentLine = instructions.find((instruction) => instruction.bci === bci)?.line;

  function showLine(row: ListingRow): void {
    void app().openCode({ ...frame, line: row.line, bci: row.bci });
  }

  return (
    <>
      <div className="declaration code clip" title={`${frame.className}: ${declaration}`}>
        {declaration}
      </div>
      {rows.length === 0 ? (
        <EmptyState icon={Binary}>A native method has no bytecode: the VM itself runs it.</EmptyState>
      ) : (
        <RowList
          key={`${frame.className}.${frame.methodName}${frame.descriptor}`}
          role="listbox"
          label="Instructions"
          className="code listing"
          rows={rows}
          selected={String(bci)}
          lookAhead={4}
          onActivate={showLine}
          onKey={({ key }, row) => key === "F4" && followOf(row, frame)?.()}
        >
          {(row) => (
            <InstructionLine row={row} frame={frame} next={row.bci === bci} onLine={row.line === currentLine} />
          )}
        </RowList>
      )}
      <div className="frame-state">
        <Slots
          title="Operand stack"
          slots={operandStack
            .map((value, i) => ({ label: i === operandStack.length - 1 ? "top" : "", name: "operand", value }))
            .reverse()}
        />
        <Slots
          title="Local slots"
          slots={locals.map(({ slot, name, value }) => ({
            label: `${slot} ${name ?? "–"}`,
            name: name ?? `slot ${slot}`,
            value,
          }))}
        />
      </div>
    </>
  );
}

/** Opens the declaration that an instruction names, where a file holds it. */
function followOf({ comment }: ListingRow, frame: Frame): (() => void) | undefined {
  const target = comment && parseConstant(comment, frame.className).target;
  if (!target || !hasCode(app(), target.className)) return undefined;
  return () => app().openDeclaration(target.className, target.member);
}

interface InstructionLineProps {
  row: ListingRow;
  frame: Frame;
  next: boolean;
  onLine: boolean;
}

function InstructionLine({ row, frame, next, onLine }: InstructionLineProps): ReactNode {
  const { bci, mnemonic, operands, comment, line, startsLine } = row;
  const javap = comment === undefined ? operands : `${operands} // ${comment}`;
  const text = (
    <>
      <span className="brief">{comment === undefined ? operands : parseConstant(comment, frame.className).brief}</span>
      <span className="javap">{javap}</span>
    </>
  );
  const follow = followOf(row, frame);
  return (
    <span
      className={`instruction ${startsLine ? "starts-line" : ""} ${onLine && line ? "on-line" : ""}`}
      title={`${bci}: ${mnemonic} ${javap}`}
    >
      <span className="source-line">{startsLine && `L${line}`}</span>{" "}
      <span className="pointer">{next && <Play aria-hidden />}</span>
      <span className="bci">{bci}</span> <span className="mnemonic">{mnemonic}</span>{" "}
      <span className="operands clip">{follow ? <RowLink onFollow={follow}>{text}</RowLink> : text}</span>
    </span>
  );
}

interface Slot {
  label: string;
  /** What Variables calls it. */
  name: string;
  value: Value;
}

function Slots({ title, slots }: { title: string; slots: Slot[] }): ReactNode {
  const rows = slots.map((slot, i) => ({ ...slot, key: String(i) }));
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {rows.length === 0 ? (
        <p className="tone-muted small">empty</p>
      ) : (
        <RowList
          role="listbox"
          label={title}
          className="code"
          rows={rows}
          onActivate={({ name, value }) => value.children && app().inspect(name, value)}
        >
          {({ label, name, value }) => (
            <>
              <span className="slot-label">{label}</span>{" "}
              <span className="clip">
                <LinkedValue name={name} value={value} />
              </span>
            </>
          )}
        </RowList>
      )}
    </section>
  );
}
