import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { dependencyProblems } from "../workspace/dependencies.ts";
import { junitNeededBy } from "../workspace/junit.ts";
import { allTests, testAt, testMethods, testsIn } from "./discovery.ts";
import { applyChanges, failedSelectors, summaryOf, testRows } from "./results.ts";

const filesOf = (files) => new Map(Object.entries(files));
const jar = (...names) => zipSync(Object.fromEntries(names.map((name) => [`${name}.class`, new Uint8Array(1)])));

const CART = `package shop;\r
import org.junit.jupiter.api.*;\r
class CartTest {
  // @Test void commented() {}
  @BeforeEach void setUp() {}
  @org.junit.jupiter.api.Test void with() {}
  @Nested class Empty { @RepeatedTest(2) void again() {} }
  static class Apart { @Test void alone() {} }
  abstract static class Base { @Test void inherited() {} }
  static class Helper {}
}`;

test("tests are found by their annotations, names and superclasses", () => {
  const code = filesOf({
    "CartTest.java": CART,
    "Old.java":
      "import junit.framework.*; public class Old extends TestCase { public void testIt() {} void testNot() {} }",
    "src/test/java/HeirTest.java": "class HeirTest extends Base {}",
    "src/main/java/SpeedTest.java": "class SpeedTest extends Thread {}",
  });
  expect(allTests(code)).toEqual(["shop.CartTest", "shop.CartTest$Apart", "Old", "HeirTest"]);
  const methods = (...selectors) => testMethods(code, selectors).map(({ methodName }) => methodName);
  expect(methods("shop.CartTest", "Old")).toEqual(["with", "again", "alone", "testIt"]);
  expect(methods("shop.CartTest$Empty#again")).toEqual(["again"]);
  const at = (text) => testAt(testsIn("CartTest.java", CART), CART.indexOf(text)).name;
  expect(["import", "setUp", "@Repeated", "@Nested"].map(at)).toEqual(["CartTest", "CartTest", "again", "Empty"]);
});

test("a class that fails or is skipped as a whole, and a run that is stopped, are counted as such", () => {
  const withTest = (id) => [
    { id, className: id, isTest: false },
    { id: `${id}1`, parent: id, className: id, methodName: "m" },
  ];
  const results = applyChanges(new Map(), [
    ...["A", "B", "C", "D"].flatMap(withTest),
    { id: "A", status: "failed" },
    { id: "B", status: "skipped" },
    { id: "C1", status: "failed" },
    { id: "C", status: "passed" },
    { id: "D1", status: "running" },
  ]);
  const rows = testRows(results, false);
  const classes = rows.filter(({ level }) => level === 1);
  expect(classes.map(({ verdict }) => verdict)).toEqual(["failed", "skipped", "failed", "stopped"]);
  expect(summaryOf(rows, false)).toBe("2 failed, 1 skipped, 2 not run");
  expect(failedSelectors(results)).toEqual(["A", "C#m"]);
});

test("only the JUnit that sources import and no JAR holds is needed, and JUnit 5 only whole", () => {
  const needed = (source, ...classes) => junitNeededBy(filesOf({ "A.java": source, "own.jar": jar(...classes) }));
  expect(needed("class A {}")).toEqual([]);
  expect(needed("import org.junit.*;")).toEqual(["vitrine-runner.jar", "junit4.jar", "hamcrest-core.jar"]);
  expect(needed("import org.junit.Test;", "org/junit/runner/JUnitCore")).not.toContain("junit4.jar");
  const five = needed(CART, "org/junit/jupiter/api/Test");
  expect(five).toContain("junit-jupiter-api.jar");
  expect(five.join()).not.toMatch(/junit4|params/);
});

test("a library is missing until a JAR has its name", () => {
  const build = "dependencies {\n api 'a:gson:1'\n api 'a:log:2'\n testImplementation 'junit:junit:4.13'\n}";
  const problems = (more) => dependencyProblems(filesOf({ "build.gradle": build, ...more })).map((p) => p.message);
  expect(problems({ "lib/gson-2.10.jar": "", "logback-1.jar": "" })).toEqual(["a:log:2 is missing"]);
  const list = JSON.stringify({ version: 1, missing: [{ coordinates: "b:deep:3", path: "build.gradle" }] });
  expect(problems({ ".vitrine/dependencies/missing.json": list })).toEqual(["b:deep:3 is missing"]);
  expect(problems({ "pom.xml": "<project>" })[0]).toContain("pom.xml is not valid XML");
});
