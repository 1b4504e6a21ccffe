// A Gradle build is a program. This reads the declarations that are written out in it, and runs nothing.

import { parse as parseToml } from "smol-toml";
import { type Artifact, type Dependency, parseCoordinates } from "./dependency.ts";
import { interpolate } from "./pom.ts";

/** By accessor, such as `gson` or `bundles.jackson`, what `libs.versions.toml` names. */
export type Catalog = ReadonlyMap<string, readonly Artifact[]>;

type Version = string | { ref?: string; strictly?: string; require?: string; prefer?: string };

interface CatalogFile {
  versions?: Record<string, Version>;
  libraries?: Record<string, string | { module?: string; group?: string; name?: string; version?: Version }>;
  bundles?: Record<string, string[]>;
}

const accessorOf = (alias: string): string => alias.replace(/[-_]/g, ".");

export function parseCatalog(toml: string, path: string): Catalog {
  let file: CatalogFile;
  try {
    file = parseToml(toml) as CatalogFile;
  } catch (cause) {
    const { message, line } = cause as Error & { line: number };
    throw new Error(`${path}, line ${line}: ${message.split("\n")[0]}`, { cause });
  }
  const { versions = {}, libraries = {}, bundles = {} } = file;
  const plain = (version: Version = ""): string =>
    typeof version === "string" ? version : (version.prefer ?? version.strictly ?? version.require ?? "");
  const catalog = new Map<string, readonly Artifact[]>();
  for (const [alias, entry] of Object.entries(libraries)) {
    const { module, group, name, version } = typeof entry === "string" ? { module: entry } : entry;
    const artifact = parseCoordinates(module ?? `${group}:${name}`);
    const named = typeof version === "object" && version.ref ? versions[version.ref] : version;
    catalog.set(accessorOf(alias), [{ ...artifact, version: artifact.version || plain(named) }]);
  }
  for (const [alias, members] of Object.entries(bundles)) {
    catalog.set(
      `bundles.${accessorOf(alias)}`,
      members.flatMap((member) => catalog.get(accessorOf(member)) ?? []),
    );
  }
  return catalog;
}

const COMMENT_OR_STRING = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;
const withoutComments = (script: string): string => script.replace(COMMENT_OR_STRING, (_, string = "") => string);

/** The variables that a script sets to a literal. */
export function variablesIn(script: string): [name: string, value: string][] {
  const assignments =
    /(?:(\w+)(?:\s*:\s*String)?\s*(?:=|by extra\()|(?:set\(|extra\[)["'](\w+)["']\]?\s*[,=])\s*["']([^"'\n]*)["']/g;
  return [...withoutComments(script).matchAll(assignments)].map(([, name, key, value]) => [name ?? key, value]);
}

/** Those of a `gradle.properties`. */
export function propertiesIn(text: string): [name: string, value: string][] {
  return [...text.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(.*?)[ \t]*$/gm)].map(([, name, value]) => [name, value]);
}

/** Its arguments go on after a comma or an open bracket at a line's end. A closure may follow. */
const DECLARATION =
  /(?:^|[{;])\s*(test)?(api|implementation|compile|compileOnly(?:Api)?|runtime(?:Only)?|annotationProcessor|mavenBom)\b((?:[,(]\s*\n|\$\{[^}]*\}|[^\n{};])*)(\{[^{}]*)?/gim;
/** Spring Boot's plugin brings this BOM. */
const SPRING_BOOT = /["']org\.springframework\.boot["']\)?\s+version\s*\(?["']([^"']+)/;

/** With Maven's scopes. A platform has the scope `import`. */
export function dependenciesIn(script: string, variables: ReadonlyMap<string, string>, catalog: Catalog): Dependency[] {
  const code = withoutComments(script);
  const lookUp = (name: string): string | undefined =>
    variables.get(name.replace(/^(?:(?:rootProject|project|ext|versions)\.)+|^property\(|\)$/g, ""));
  const fill = (text: string): string => interpolate(text.replace(/\$(\w+(?:\.\w+)*)/g, "$${$1}"), lookUp);
  function named(text: string, key: string): string | undefined {
    const [, literal, variable] = new RegExp(`\\b${key}\\s*[:=]\\s*(?:["']([^"']*)["']|([\\w.]+))`).exec(text) ?? [];
    return variable ? fill(`\${${variable}}`) : literal && fill(literal);
  }
  function artifactsIn(text: string): readonly Artifact[] {
    const [group, name, version = "", classifier] = ["group", "name", "version", "classifier"].map((key) =>
      named(text, key),
    );
    if (group && name) return [{ group, name, version, classifier }];
    if (/\b(project|files|fileTree)\s*\(/.test(text)) return [];
    const literals = text
      .replace(/property\(["'](\w+)["']\)/g, "$1")
      .matchAll(/["']([\w.${}-]+:[^"'@]+)(?:@\w+)?["']/g);
    return [
      ...[...literals].map(([, literal]) => parseCoordinates(fill(literal))),
      ...[...text.matchAll(/\blibs\.([\w.]+)/g)].flatMap(([, accessor]) => catalog.get(accessor) ?? []),
    ];
  }

  const declared = [...code.matchAll(DECLARATION)].flatMap(([, test, configuration, text, closure = ""]) => {
    const isPlatform = configuration === "mavenBom" || /\b(enforcedP|p)latform\s*\(/.test(text);
    const scope = isPlatform ? "import" : test ? "test" : "compile";
    const exclusions = [...closure.matchAll(/\bexclude\b.*/g)].map(
      ([line]) => `${named(line, "group") ?? "*"}:${named(line, "module") ?? "*"}`,
    );
    if (/\b(isT|t)ransitive\s*=\s*false/.test(closure)) exclusions.push("*:*");
    return artifactsIn(text).map((artifact) => ({ ...artifact, scope, exclusions }));
  });
  const boot = SPRING_BOOT.exec(code)?.[1];
  const bom = { group: "org.springframework.boot", name: "spring-boot-dependencies", scope: "import" };
  return boot ? [...declared, { ...bom, version: fill(boot) }] : declared;
}
