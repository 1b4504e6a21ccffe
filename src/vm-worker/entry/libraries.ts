import { areEqualBytes } from "../../classfile/cursor.ts";
import { writeFile } from "../host/files.ts";
import type { MemoryFileSystem } from "../host/memory-file-system.ts";
import type { Inputs } from "../javac/inputs.ts";
import type { ServiceResponse } from "../javac/wire.ts";

/** The workspace's JARs and class files, as javac's class path. javac caches by path, so a change moves them all. */
export class Libraries {
  private readonly files: MemoryFileSystem;
  private readonly root: string;
  private staged = new Map<string, Uint8Array>();
  private generation = 0;
  /** javac closes these during the next compile, and needs them to exist for that. */
  private retired: string[] = [];

  constructor(files: MemoryFileSystem, root: string) {
    this.root = root;
    this.files = files;
  }

  private get folder(): string {
    return `${this.root}/${this.generation}`;
  }

  /** Returns the class path. */
  stage({ jars, classes }: Pick<Inputs, "jars" | "classes">): string[] {
    const wanted = new Map([
      ...jars.map(({ path, content }) => [`jars/${path}`, content] as const),
      ...classes.map(({ name, bytes }) => [`classes/${name.replaceAll(".", "/")}.class`, bytes] as const),
    ]);
    if (
      wanted.size !== this.staged.size ||
      [...wanted].some(([path, bytes]) => !areEqualBytes(bytes, this.staged.get(path) ?? new Uint8Array()))
    ) {
      this.retired = [...this.staged.keys()].map((path) => `${this.folder}/${path}`);
      this.generation++;
      for (const [path, bytes] of wanted) writeFile(this.files, `${this.folder}/${path}`, bytes);
      this.staged = wanted;
    }
    const entries = [...(classes.length > 0 ? ["classes"] : []), ...jars.map(({ path }) => `jars/${path}`)];
    return entries.map((entry) => `${this.folder}/${entry}`);
  }

  /** After the compile. Returns the response with the workspace's own paths in its messages. */
  finish(response: ServiceResponse): ServiceResponse {
    for (const path of this.retired.splice(0)) this.files.unlink(path);
    const staged = new RegExp(`${this.folder}/(?:jars|classes)/`, "g");
    const problems = response.problems.map((problem) => ({ ...problem, message: problem.message.replace(staged, "") }));
    return { ...response, problems };
  }
}
