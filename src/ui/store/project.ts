import { GENERATED, JUNIT } from "../../project/folders.ts";
import type { CompileResult, Diagnostic } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import { codeOf } from "../workspace/class-path.ts";
import { dependencyProblems } from "../workspace/dependencies.ts";
import type { FileContent, Files } from "../workspace/format.ts";
import { junitNeededBy, RUNNER_JAR } from "../workspace/junit.ts";
import { isSource } from "../workspace/paths.ts";
import { sameContent, sourceContent } from "../workspace/text.ts";
import type { AppState, Slice } from "./state.ts";

const NO_JUNIT =
  "This copy of Vitrine was built without JUnit, so it cannot run tests. Build it again where Maven, or Debian's junit4 and junit5, are installed.";

export interface ProjectSlice {
  /** What a build lacks, apart from what javac finds. */
  projectProblems: Diagnostic[];
  /** Before a compile: puts the JUnit that the sources import among the files, and looks for missing libraries. */
  prepareBuild(): Promise<void>;
}

export const hasTestRunner = ({ files }: Pick<AppState, "files">): boolean => files.has(JUNIT + RUNNER_JAR);

/** What is shared leaves out JUnit's JARs, which each site has itself. This gives them back. */
export function withJUnitOf({ files }: Pick<AppState, "files">, shared: Files): Files {
  return new Map([...shared, ...[...files].filter(([path]) => path.startsWith(JUNIT))]);
}

function generatedBy({ generated = [] }: CompileResult): Files {
  return new Map(generated.map(({ path, content }) => [path, isSource(path) ? sourceContent(content) : content]));
}

/** `files` with what a build's annotation processors wrote, in place of what an earlier one's did. */
export function withGenerated(files: Files, result: CompileResult): Files {
  return new Map([...[...files].filter(([path]) => !path.startsWith(GENERATED)), ...generatedBy(result)]);
}

export const projectSlice: Slice<ProjectSlice> = ({ set, get, subscribe, services }) => {
  /** Kept, because a build is current while its inputs are the same objects. */
  const jars = new Map<string, Uint8Array>();
  let offered: string[] | undefined;

  subscribe(({ build, generation }, before) => {
    if (generation !== before.generation) set({ projectProblems: [] });
    if (build && build !== before.build && (build.result.success || build.result.generated)) {
      void get().attempt(() => fill(GENERATED, generatedBy(build.result)));
    }
  });

  /** Makes `wanted` all that a folder holds. */
  function fill(folder: string, wanted: Files): void {
    const { files } = get();
    const isStale = (path: string): boolean => path.startsWith(folder) && !wanted.has(path);
    const isThere = (path: string, content: FileContent): boolean =>
      files.get(path) === content || (files.has(path) && sameContent(files.get(path) ?? "", content));
    const changed = [...wanted].filter(([path, content]) => !isThere(path, content));
    if ([...files.keys()].some(isStale)) get().removeFiles(isStale);
    if (changed.length > 0) get().putFiles(new Map(changed));
  }

  /** Throws a message for the user. */
  async function fetchJUnit(names: string[]): Promise<void> {
    try {
      offered ??= await services.junit.list();
      const lacking = offered.filter((name) => names.includes(name) && !jars.has(name));
      await Promise.all(lacking.map(async (name) => jars.set(name, await services.junit.read(name))));
    } catch (cause) {
      throw new Error(`JUnit could not be fetched: ${messageOf(cause)}`, { cause });
    }
    if (offered.length === 0) throw new Error(NO_JUNIT);
  }

  return {
    projectProblems: [],

    async prepareBuild() {
      const { generation } = get();
      const names = junitNeededBy(codeOf(get()));
      const problems = dependencyProblems(get().files);
      try {
        if (names.length > 0) await fetchJUnit(names);
        if (generation !== get().generation) return;
        fill(JUNIT, new Map([...jars].flatMap(([name, jar]) => (names.includes(name) ? [[JUNIT + name, jar]] : []))));
      } catch (error) {
        problems.unshift({ severity: "warning", code: "vitrine.junit.missing", message: messageOf(error) });
      }
      const isNew = JSON.stringify(problems) !== JSON.stringify(get().projectProblems);
      if (isNew && generation === get().generation) set({ projectProblems: problems });
    },
  };
};
