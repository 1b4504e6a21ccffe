import type { Jdk } from "../jdk/installed.ts";

/** The notice that goes wherever the image goes. `legal` holds jlink's `legal/MODULE/NAME` files. */
export function classLibraryNotice(jdk: Jdk, legal: ReadonlyMap<string, Uint8Array>): string {
  // Every module repeats the licence, so equal texts are given once. Windows has a pointer in place of each repeat.
  const texts = new Map<string, string>();
  for (const [path, bytes] of legal) {
    const text = new TextDecoder().decode(bytes).trim();
    if (!texts.has(text) && !text.startsWith("Please see ..")) texts.set(text, path);
  }
  const isLicence = (path: string) => Number(path.endsWith("/LICENSE"));
  const sections = [...texts]
    .sort(([, a], [, b]) => isLicence(b) - isLicence(a))
    .map(([text, path]) => `${"=".repeat(80)}\n${path}\n${"=".repeat(80)}\n\n${text}\n`);
  const build = jdk.release.split("\n").filter((line) => /^(IMPLEMENTOR|JAVA_.*VERSION|.*SOURCE.*)=".+"/.test(line));

  return `The Java class library in Vitrine

The files in this folder hold unmodified parts of OpenJDK ${jdk.version}: its class library
and its compiler. They are copyright Oracle and/or its affiliates and others, and are
distributed under the GNU General Public License, version 2, with the Classpath
Exception. That licence and the notices of the works within OpenJDK follow below.

They were taken from this build:

${build.map((line) => `    ${line.trim()}`).join("\n")}

OpenJDK's source code is at https://github.com/openjdk/jdk${jdk.feature}u, under the tag of that
version. The implementor named above publishes the source of any changes of its own.

Vitrine itself, including the classes under lib/vitrine, is under the MIT licence.
Java and OpenJDK are trademarks of Oracle and/or its affiliates.

${sections.join("\n")}`;
}
