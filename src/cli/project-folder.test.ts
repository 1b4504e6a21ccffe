import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { removeFolder, temporaryFolder } from "../../test/harness/commands.ts";
import { replaceFile } from "../../tools/files.ts";
import { LocalRepository } from "./local-repository.ts";
import { dependenciesOf } from "./project-folder.ts";
import { openedFiles } from "./serve.ts";

function gav(text) {
  const [group, name, version] = text.split(":");
  return `<groupId>${group}</groupId><artifactId>${name}</artifactId>${version ? `<version>${version}</version>` : ""}`;
}
const dep = (text, more = "") => `<dependency>${gav(text)}${more}</dependency>`;
const deps = (...all) => `<dependencies>${all.join("")}</dependencies>`;
const managed = (...all) => `<dependencyManagement>${deps(...all)}</dependencyManagement>`;
const pom = (text, body = "") => `<?xml version="1.0"?>\n<project>${gav(text)}${body}</project>`;
const ref = (name) => `\${${name}}`;

/** A home folder with a project in `app`, and libraries in Maven's usual place or in `repository`. */
function open(files, libraries, repository = ".m2/repository") {
  const home = temporaryFolder();
  onTestFinished(() => removeFolder(home));
  for (const [path, text] of Object.entries(files)) replaceFile(join(home, "app", path), text);
  for (const [text, body] of Object.entries(libraries)) {
    const [group, name, version] = text.split(":");
    const stem = join(home, repository, ...group.split("."), name, version, `${name}-${version}`);
    replaceFile(`${stem}.pom`, pom(text, body));
    replaceFile(`${stem}.jar`, "");
  }
  const opened = openedFiles([join(home, "app")]);
  const { files: found, report } = dependenciesOf(opened, () => new LocalRepository(home, {}, join(home, "app")));
  const jars = found.slice(0, -1).map(({ path }) => path.replace(".vitrine/dependencies/", ""));
  return { home, opened, jars: jars.sort(), report, list: found.length && JSON.parse(`${found.at(-1).source}`) };
}

test("Maven's rules choose the libraries: parents, BOMs, scopes, exclusions and the nearest version", () => {
  const exclusion = `<exclusions><exclusion>${gav("x.y:banned")}</exclusion></exclusions>`;
  const { jars, list, report } = open(
    {
      "../.m2/settings.xml": `<settings><localRepository>${ref("user.home")}/repo</localRepository></settings>`,
      "pom.xml": pom(
        "shop:top:1",
        `<properties><a.version>0</a.version></properties>${managed(
          dep("x.y:bom:1", "<type>pom</type><scope>import</scope>"),
          dep(`x.y:a:${ref("a.version")}`),
        )}`,
      ),
      "core/pom.xml": `\uFEFF${pom("shop:core", `<parent>${gav("shop:top:1")}</parent>`)}`,
      "web/pom.xml": pom(
        "shop:web",
        `<parent>${gav("shop:top:1")}</parent><properties><a.version>1</a.version></properties>${deps(
          dep(`shop:core:${ref("project.version")}`),
          dep("x.y:a", exclusion),
          dep("x.y:b:[1,3)"),
          dep("x.y:check:1", "<scope>test</scope>"),
          dep("x.y:old:1"),
          dep("junit:junit:4.13", "<scope>test</scope>"),
          `<!-- ${dep("x.y:commented:1")} -->`,
        )}`,
      ),
      "web/src/test/resources/pom.xml": "not one",
    },
    {
      "x.y:bom:1": managed(dep("x.y:ruled:2"), dep("x.y:a:9")),
      "x.y:a:1": deps(dep("x.y:deep:1"), dep("x.y:extra:1", "<optional>true</optional>"), dep("x.y:gone:1")),
      "x.y:deep:1": deps(dep("x.y:near:2"), dep("x.y:banned:1"), dep("x.y:ruled:1"), dep("x.y:a:1")),
      "x.y:b:1": "",
      "x.y:b:2.10": deps(dep("x.y:near:1", "<scope>runtime</scope>"), dep("x.y:api:1", "<scope>provided</scope>")),
      "x.y:b:2.9": "",
      "x.y:b:3": "",
      "x.y:near:1": "",
      "x.y:near:2": "",
      "x.y:ruled:2": "",
      "x.y:check:1": deps(dep("x.y:deep:1"), dep("x.y:match:1")),
      "x.y:match:1": "",
      "x.y:old:1":
        "<distributionManagement><relocation><artifactId>new</artifactId></relocation></distributionManagement>",
      "x.y:new:1": "",
    },
    "repo",
  );
  expect(jars.join(" ")).toBe(
    "a-1.jar b-2.10.jar deep-1.jar near-1.jar new-1.jar ruled-2.jar test/check-1.jar test/match-1.jar",
  );
  expect(list).toEqual({ version: 1, missing: [{ coordinates: "x.y:gone:1", path: "web/pom.xml" }] });
  expect(report.filter((line) => line.startsWith(" "))).toEqual(["  x.y:gone:1, for web/pom.xml"]);
});

test("Gradle's notations and catalog are read, the highest version wins, and its cache counts", () => {
  const { jars, list } = open(
    {
      "gradle.properties": "bVersion = 1\r\n",
      "gradle/libs.versions.toml": `[versions]\nd = "1"\n[libraries]\nlib-d = { module = "g:d", version.ref = "d" }\ne = "g:e:1"\n[bundles]\nboth = ["e"]`,
      "build.gradle": `def cVersion = '1'
        dependencies {
          implementation platform('g:bom:1')
          implementation 'g:a', "g:b:$bVersion" // 'g:commented:1'
          api group: 'g', name: 'c',
              version: cVersion
          implementation project(':lib:core')
          /* implementation 'g:commented:1' */
          testImplementation libs.lib.d
        }`,
      "lib/build.gradle.kts": `dependencies {
          implementation(libs.bundles.both) { exclude(group = "g", module = "banned") }
          annotationProcessor("g:cached:${ref("bVersion")}")
          runtimeOnly("g:../../secret:1")
        }`,
      "../.gradle/caches/modules-2/files-2.1/g/cached/1/0a1b/cached-1.jar": "",
      "../.gradle/caches/modules-2/files-2.1/g/cached/1/2c3d/cached-1-sources.jar": "",
    },
    {
      "g:bom:1": managed(dep("g:a:1")),
      "g:a:1": deps(dep("g:b:2")),
      "g:b:2": "",
      "g:c:1": "",
      "g:d:1": "",
      "g:e:1": deps(dep("g:banned:1")),
    },
  );
  expect(jars.join(" ")).toBe("a-1.jar b-2.jar c-1.jar cached-1-sources.jar cached-1.jar e-1.jar test/d-1.jar");
  expect(list.missing).toEqual([{ coordinates: "g:../../secret:1", path: "lib/build.gradle.kts" }]);
});

test("a folder opens without its build's output, and a damaged build file is named", () => {
  const kept = ["pom.xml", "src/main/java/build/A.java", "target/dependency/a.jar"];
  const { home, report } = open(
    Object.fromEntries(
      [...kept, ".git/HEAD", "target/classes/A.class", "../b.jar", "../note"].map((path) => [path, "<a>"]),
    ),
    {},
  );
  symlinkSync(join(home, "note"), join(home, "app/outside"));
  const paths = openedFiles([join(home, "app"), join(home, "b.jar")]).map(({ path }) => path);
  expect(paths).toEqual([...kept, "b.jar"]);
  expect(report).toEqual([expect.stringMatching(/^pom\.xml is not valid XML: .*line 1/)]);
});
