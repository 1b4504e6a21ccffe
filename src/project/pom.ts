import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Artifact, Dependency } from "./dependency.ts";
import { isInRange, isRange } from "./versions.ts";

/** A `pom.xml` as it is written, with its active profiles: nothing is inherited or filled in. */
export interface Pom extends Artifact {
  readonly parent?: Artifact;
  readonly properties: Readonly<Record<string, string>>;
  /** With the compiler plugin's annotation processors. */
  readonly dependencies: readonly Dependency[];
  readonly managed: readonly Dependency[];
  /** The parts of its coordinates that have changed, where the library has moved. */
  readonly relocation?: Artifact;
}

const JAVA_VERSION = "17";

/** The elements at a path of names, in which `*` is any. */
function all(element: XmlElement, path: string): XmlElement[] {
  const childrenNamed = (parent: XmlElement, name: string): XmlElement[] =>
    parent.children.filter(
      (child): child is XmlElement => child instanceof XmlElement && [child.name, "*"].includes(name),
    );
  return path.split("/").reduce((found, name) => found.flatMap((each) => childrenNamed(each, name)), [element]);
}

const textAt = (element: XmlElement, path: string): string => all(element, path).at(0)?.text.trim() ?? "";

/** Throws a message that names the file and the line. */
function rootOf(xml: string, path: string): XmlElement {
  try {
    // Maven knows HTML's entities too, and bears with space before the declaration.
    return parseXml(xml.replace(/^\s+(?=<\?xml)/, ""), { ignoreUndefinedEntities: true }).root as XmlElement;
  } catch (cause) {
    throw new Error(`${path} is not valid XML: ${(cause as Error).message.split("\n")[0]}`, { cause });
  }
}

function artifactOf(element: XmlElement): Artifact {
  return {
    group: textAt(element, "groupId"),
    name: textAt(element, "artifactId"),
    version: textAt(element, "version"),
  };
}

function dependencyOf(element: XmlElement): Dependency {
  const type = textAt(element, "type");
  return {
    ...artifactOf(element),
    classifier: textAt(element, "classifier") || (type === "test-jar" ? "tests" : ""),
    type,
    scope: textAt(element, "scope"),
    optional: textAt(element, "optional") === "true",
    exclusions: all(element, "exclusions/exclusion")
      .map(artifactOf)
      .map(({ group, name }) => `${group}:${name}`),
  };
}

function activeProfiles(project: XmlElement): XmlElement[] {
  const profiles = all(project, "profiles/profile");
  const forThisJava = profiles.filter((profile) => {
    const jdk = textAt(profile, "activation/jdk");
    if (jdk === "" || all(profile, "activation/*").some(({ name }) => !/^(jdk|activeByDefault)$/.test(name)))
      return false;
    return isRange(jdk)
      ? isInRange(JAVA_VERSION, jdk)
      : jdk.startsWith("!") !== (jdk.replace("!", "") === JAVA_VERSION);
  });
  return forThisJava.length > 0
    ? forThisJava
    : profiles.filter((profile) => textAt(profile, "activation/activeByDefault") === "true");
}

export function parsePom(xml: string, path: string): Pom {
  const project = rootOf(xml, path);
  const sections = [project, ...activeProfiles(project)];
  const inSections = (at: string): XmlElement[] => sections.flatMap((section) => all(section, at));
  const parent = all(project, "parent").map(artifactOf).at(0);
  const own = artifactOf(project);
  const processors = ["build", "build/pluginManagement"]
    .flatMap((at) => inSections(`${at}/plugins/plugin/configuration/annotationProcessorPaths/*`))
    .map((element) => ({ ...dependencyOf(element), scope: "provided" }));
  return {
    group: own.group || (parent?.group ?? ""),
    name: own.name,
    version: own.version || (parent?.version ?? ""),
    parent,
    properties: Object.fromEntries(inSections("properties/*").map(({ name, text }) => [name, text.trim()])),
    dependencies: [...processors, ...inSections("dependencies/dependency").map(dependencyOf)],
    managed: inSections("dependencyManagement/dependencies/dependency").map(dependencyOf),
    relocation: all(project, "distributionManagement/relocation").map(artifactOf).at(0),
  };
}

/** What a `settings.xml` names, as it is written. Empty for the default. */
export const localRepositoryIn = (xml: string, path: string): string => textAt(rootOf(xml, path), "localRepository");

/** Replaces each `${name}` that has a value, and those within the values. */
export function interpolate(text: string, lookUp: (name: string) => string | undefined, within: string[] = []): string {
  return text.replace(/\$\{([^}]+)\}/g, (whole, name: string) => {
    const value = within.includes(name) ? undefined : lookUp(name);
    return value === undefined ? whole : interpolate(value, lookUp, [...within, name]);
  });
}
