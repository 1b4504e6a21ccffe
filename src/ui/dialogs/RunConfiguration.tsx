import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { Field, SelectField } from "../components/Field.tsx";
import { DialogForm, Modal } from "../components/Modal.tsx";
import { services } from "../services.ts";
import { checkedClassPath } from "../workspace/class-path.ts";
import { isCode, normalizePath } from "../workspace/paths.ts";
import { DEFAULT_RELEASE, RELEASES } from "../workspace/releases.ts";
import { parseSeed, splitWords } from "../workspace/run-configuration.ts";

function save(field: (name: string) => string): void {
  splitWords(field("arguments"), "arguments");
  splitWords(field("vmOptions"), "VM options");
  const [classPath, stdin] = [field("classPath").trim() || undefined, field("stdin").trim()];
  checkedClassPath(app().files, { classPath });
  if (stdin && !app().files.has(normalizePath(stdin))) throw new Error(`The workspace has no file ${stdin}.`);
  app().configureRun({
    release: RELEASES.find((each) => `${each}` === field("release")),
    classPath,
    stdin: stdin ? normalizePath(stdin) : undefined,
    mainClass: field("mainClass").trim() || undefined,
    arguments: field("arguments"),
    vmOptions: field("vmOptions"),
    seed: parseSeed(field("seed")),
  });
}

export function RunConfiguration(): ReactNode {
  const run = useApp((state) => state.run);
  const mainClasses = useApp((state) => state.build?.result.mainClasses);
  const files = useApp((state) => state.files);
  const need = useApp((state) => state.need);
  return (
    <Modal title="Run configuration" variant="wide">
      <DialogForm action="Save" onSubmit={save}>
        <div className="field-columns">
          <Field
            name="mainClass"
            label="Main class"
            help="Left empty, it is the only one, or you are asked."
            suggestions={mainClasses}
            placeholder={mainClasses?.length === 1 ? mainClasses[0] : undefined}
            defaultValue={run.mainClass}
          />
          <SelectField
            name="release"
            label="Java release"
            help={need?.reason ?? `Automatic is ${DEFAULT_RELEASE}, unless the program needs more.`}
            options={[
              ["", "Automatic"],
              ...RELEASES.map((each): [string, string] => [
                `${each}`,
                `Java ${services.images[each]?.javaVersion ?? `${each} (not installed)`}`,
              ]),
            ]}
            defaultValue={run.release ?? ""}
          />
          <Field
            name="arguments"
            label="Arguments"
            help={'As in a shell: one "two words".'}
            defaultValue={run.arguments}
          />
          <Field
            name="vmOptions"
            label="VM options"
            help="As for java: -ea -Xmx64m -Dkey=value."
            defaultValue={run.vmOptions}
          />
          <Field
            name="classPath"
            label="Class path"
            help="Such as app.jar:lib/*:classes."
            placeholder="Every JAR and class file"
            defaultValue={run.classPath}
          />
          <Field
            name="stdin"
            label="Input file"
            help="Read as standard input."
            placeholder="You type in Console"
            suggestions={[...files.keys()].filter((path) => !isCode(path))}
            defaultValue={run.stdin}
          />
          <Field
            name="seed"
            label="Seed"
            help="The same seed switches threads at the same moments."
            inputMode="numeric"
            defaultValue={run.seed}
          />
        </div>
      </DialogForm>
    </Modal>
  );
}
