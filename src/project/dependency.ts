export interface Artifact {
  readonly group: string;
  readonly name: string;
  /** Empty where nothing that could be read gives one. */
  readonly version: string;
  readonly classifier?: string;
}

export interface Dependency extends Artifact {
  /** Maven's: `jar` by default. */
  readonly type?: string;
  /** Maven's: `compile` by default. */
  readonly scope?: string;
  readonly optional?: boolean;
  /** Each is `group:name`, where either may be `*`. */
  readonly exclusions?: readonly string[];
}

/** What one build file asks for. */
export interface Module {
  readonly path: string;
  readonly dependencies: readonly Dependency[];
  /** By `keyOf`, the versions and scopes that it sets for dependencies at any depth. */
  readonly managed: ReadonlyMap<string, Dependency>;
  /** Which of two versions of a library counts. */
  readonly winner: "nearest" | "highest";
}

/** Libraries that are on this machine already. */
export interface Repository {
  /** The path of a file, if it is there. */
  find(artifact: Artifact, extension: "jar" | "pom"): string | undefined;
  read(path: string): string;
  versions(artifact: Artifact): string[];
}

export const keyOf = ({ group, name, classifier }: Artifact): string =>
  [group, name, classifier].filter(Boolean).join(":");

export const coordinatesOf = ({ group, name, version, classifier }: Artifact): string =>
  [group, name, version, classifier].filter(Boolean).join(":");

/** From `group:name:version:classifier`, of which the last two may be left out. */
export function parseCoordinates(text: string): Artifact {
  const [group, name = "", version = "", classifier] = text.split(":");
  return { group, name, version, ...(classifier && { classifier }) };
}

/** The page has its own copy of these, so a project does not miss them. */
export const isJUnit = ({ group, name }: Artifact): boolean =>
  /^(junit:junit|org\.junit\.jupiter:junit-jupiter(-api|-engine|-params)?|org\.junit\.vintage:.*|org\.junit\.platform:junit-platform-(commons|engine|launcher))$/.test(
    `${group}:${name}`,
  );

/** Whether a file's name is that of a library's JAR, of any version or none. */
export const isJarOf = (file: string, { name }: Artifact): boolean =>
  file.startsWith(name) && /^(-?\d.*)?\.jar$/.test(file.slice(name.length));
