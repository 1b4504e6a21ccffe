import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { Artifact, Repository } from "../project/dependency.ts";
import { interpolate, localRepositoryIn } from "../project/pom.ts";
import { CommandError } from "./failure.ts";

export const readText = (path: string): string => legacyHookDecode(readFileSync(path));

const entriesOf = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** A build file chooses these words, so none may lead out of a repository. */
const isPlain = (...words: string[]): boolean => words.every((word) => /^\w[\w.+~-]*$/.test(word));

/** What Maven and Gradle have downloaded on this machine. */
export class LocalRepository implements Repository {
  readonly maven: string;
  private readonly gradle: string;

  /** `project` is the folder whose `.mvn/maven.config` counts. */
  constructor(home: string, environment: NodeJS.ProcessEnv, project = ".") {
    const lookUp = (name: string): string | undefined =>
      name === "user.home" ? home : environment[name.replace(/^env\./, "")];
    const [config, settings] = [join(project, ".mvn/maven.config"), join(home, ".m2/settings.xml")];
    const options = `${existsSync(config) ? readText(config) : ""} ${environment.MAVEN_OPTS ?? ""}`;
    try {
      const named =
        /-Dmaven\.repo\.local=(?:"([^"]+)"|(\S+))/.exec(options)?.slice(1).join("") ||
        (existsSync(settings) && localRepositoryIn(readText(settings), settings));
      this.maven = named ? resolve(project, interpolate(named, lookUp)) : join(home, ".m2/repository");
    } catch (error) {
      throw new CommandError((error as Error).message);
    }
    this.gradle = join(environment.GRADLE_USER_HOME ?? join(home, ".gradle"), "caches/modules-2/files-2.1");
  }

  find(artifact: Artifact, extension: "jar" | "pom"): string | undefined {
    const { name, version, classifier } = artifact;
    const file = `${[name, version, classifier].filter(Boolean).join("-")}.${extension}`;
    if (!isPlain(version, file)) return undefined;
    const [maven, gradle] = this.foldersOf(artifact).map((folder) => join(folder, version));
    // Gradle keeps each file in a folder that is named by its checksum.
    const folders = maven === undefined ? [] : [maven, ...entriesOf(gradle).map((hash) => join(gradle, hash))];
    return folders.map((folder) => join(folder, file)).find(existsSync);
  }

  read = readText;

  versions(artifact: Artifact): string[] {
    return this.foldersOf(artifact)
      .flatMap(entriesOf)
      .filter((version) => this.find({ ...artifact, version }, "jar"));
  }

  private foldersOf({ group, name }: Artifact): string[] {
    return isPlain(group, name) ? [join(this.maven, ...group.split("."), name), join(this.gradle, group, name)] : [];
  }
}
