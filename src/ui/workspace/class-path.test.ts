import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { libraryPaths } from "../library/locate.ts";
import { checkedClassPath, classPathOf, codeOf, runtimeClassPath } from "./class-path.ts";
import { unwrapped } from "./incoming.ts";

const jar = (...names) => zipSync(Object.fromEntries(names.map((name) => [name, new Uint8Array(1)])));
const filesOf = (paths, more = {}) => new Map([...paths.map((path) => [path, ""]), ...Object.entries(more)]);
const compiled = (files, run = {}) => [...codeOf({ files, run }).keys()];

test.each(["", "shop/"])(
  "a Maven or Gradle project in '%s' is built with its tests and without its old output",
  (root) => {
    const files = filesOf(
      [
        "src/main/java/a/App.java",
        "src/main/java/a/build/Tool.java",
        "src/main/resources/a/Template.java",
        "src/main/resources/app.properties",
        "src/test/java/a/AppTest.java",
        "src/jmh/java/a/Bench.java",
        "src/test/resources/app.properties",
        "target/classes/a/Old.class",
        "target/app-1.0.jar",
        "target/dependency/gson.jar",
        "build/libs/app.jar",
        "gradle/wrapper/gradle-wrapper.jar",
      ].map((path) => root + path),
    );
    const inRoot = (...paths) => paths.map((path) => root + path);
    expect(compiled(files)).toEqual(
      inRoot(
        "src/main/java/a/App.java",
        "src/main/java/a/build/Tool.java",
        "src/test/java/a/AppTest.java",
        "target/dependency/gson.jar",
      ),
    );
    expect(runtimeClassPath(files, {}, false).folders).toEqual(inRoot("src/main/resources"));
    expect(runtimeClassPath(files, {}, true).folders).toEqual(inRoot("src/test/resources", "src/main/resources"));
    expect(runtimeClassPath(files, { mainClass: "a.AppTest" }, false)).toEqual(runtimeClassPath(files, {}, true));
    expect(compiled(files, { mainClass: "a.Bench" })).toContain(`${root}src/jmh/java/a/Bench.java`);
  },
);

test("without src/main, every folder is the user's, and src holds resources", () => {
  const files = filesOf(["src/build/A.java", "src/test/x/B.java", "src/build/words.txt", "target/C.class"]);
  expect(compiled(files)).toEqual(["src/build/A.java", "src/test/x/B.java", "target/C.class"]);
  expect(classPathOf(files, {}).folders).toEqual(["src"]);
});

test.each(["z.jar:lib/*:out", " ./z.jar ; lib\\*.jar;.\\out\\ ;", '"z.jar:lib/*:out/"'])(
  "the class path %s takes what it names, in its order",
  (classPath) => {
    const files = filesOf(["lib/b.jar", "lib/a.jar", "lib/old/c.jar", "y.jar", "z.jar", "out/A.class", "B.class"]);
    expect(checkedClassPath(files, { classPath })).toMatchObject({
      jars: ["z.jar", "lib/a.jar", "lib/b.jar"],
      folders: ["out"],
      classFiles: ["out/A.class"],
    });
    expect(() => checkedClassPath(files, { classPath: "z.jar:x.jar" })).toThrow("The class path names x.jar,");
  },
);

test("a source JAR is compiled only where its classes are nowhere else", () => {
  const sources = { "a-sources.jar": jar("a/A.java") };
  expect(compiled(filesOf([], sources))).toEqual(["a-sources.jar!/a/A.java"]);
  expect(compiled(filesOf([], { ...sources, "a.jar": jar("a/A.class") }))).toEqual(["a.jar"]);
  expect(compiled(filesOf(["src/a/A.java"], sources))).toEqual(["src/a/A.java"]);
});

test("a class is found on the class path, with the source of its own version", () => {
  const [classes, sources] = [jar("a/A$1.class"), jar("a/A.java")];
  const files = filesOf([], {
    "a-1.jar": classes,
    "a-1-sources.jar": sources,
    "a-2.jar": classes,
    "a-2-sources.jar": sources,
  });
  const find = (className) => libraryPaths({ files, run: { classPath: "a-2.jar" } }, { className });
  expect(find("a.A$1")).toEqual({ source: "a-2-sources.jar!/a/A.java", classFile: "a-2.jar!/a/A$1.class" });
  expect(find("java.util.Map$Entry").source).toBe("JDK!/java/util/Map.java");
  expect(find("a.Missing")).toEqual({});
});

test("a folder gives up its name, unless it is a package's", () => {
  const paths = (files) => [...unwrapped(new Map(Object.entries(files))).files.keys()];
  expect(paths({ "hw/A.java": "class A {}", "hw/in.txt": "" })).toEqual(["A.java", "in.txt"]);
  expect(paths({ "shop/A.java": "package shop;" })).toEqual(["shop/A.java"]);
});
