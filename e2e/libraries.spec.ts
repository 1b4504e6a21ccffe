import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { removeFolder, temporaryFolder } from "../test/harness/commands.ts";
import { replaceFile } from "../tools/files.ts";
import { expect, test } from "./fixtures.ts";

const TALLY = `package lib;

public class Tally {
    static int add(int n) {
        int doubled = n * 2;
        return doubled + 1;
    }

    public static void main(String[] args) {
        System.out.println(add(20));
    }
}`;

const zip = (files: Record<string, string>) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))));

/** It has no manifest, so its main class has to be found. */
function tallyJar(tables: "-g" | "-g:none") {
  const folder = temporaryFolder();
  replaceFile(join(folder, "Tally.java"), TALLY);
  execFileSync("javac", ["-J-XX:TieredStopAtLevel=1", tables, "-d", ".", "Tally.java"], { cwd: folder });
  const jar = zipSync({ "lib/Tally.class": readFileSync(join(folder, "lib/Tally.class")) });
  removeFolder(folder);
  return jar;
}

test("a JAR is debugged in the source that came with it", async ({ warm: ide }) => {
  await ide.open({ "tally.jar": tallyJar("-g") });
  await ide.pick({ "tally-sources.jar": zip({ "lib/Tally.java": TALLY }) });
  await ide.file("tally-sources.jar").click();
  await ide.file("Tally.java").click();
  await ide.toggleBreakpoint(6);
  await ide.click("Debug");
  await ide.expectAt("return doubled + 1;");
  await expect(ide.variable("doubled = 40")).toBeVisible();
  expect(await ide.page.evaluate(() => vitrine.evaluate("add(doubled)"))).toBe("81");
  await ide.click("Step out");
  await ide.expectAt("println(add(20))");
});

test("a JAR without source or debug tables is debugged as bytecode, and so is the JDK", async ({ warm: ide }) => {
  await ide.open({ "tally.jar": tallyJar("-g:none") });
  await ide.file("tally.jar").click();
  await ide.file("Tally.class").click();
  await ide.choose(ide.line("imul"), "Toggle breakpoint");
  await ide.click("Debug");
  await ide.expectAt("2: imul");
  await expect(ide.frame("add(arg0=20)")).toBeVisible();
  await ide.click("Step over");
  await ide.expectAt("3: istore_1");
  await ide.expectAccessible();

  // This class is not loaded, and whether the site has the JDK's sources depends on the JDK that built it.
  await ide.page.route("**/jdk-sources/index.json", (route) =>
    route.fulfill({ json: { packages: { "java/util": "u.zip" } } }),
  );
  const body = zip({ "java/util/Objects.java": `${"\n".repeat(400)}// from src.zip` });
  await ide.page.route("**/jdk-sources/u.zip", (route) => route.fulfill({ body }));
  await ide.frame(/^main\(/).click();
  await ide.panel("Bytecode").getByText("println", { exact: true }).click();
  await expect(ide.editor).toHaveAccessibleName("JDK!/java/io/PrintStream.class");
  await expect(ide.line("public void println()")).toBeVisible();
  await ide.page.evaluate(async () => {
    await vitrine.open({
      "Main.java": "class Main { public static void main(String[] a) { java.util.Objects.hash(); } }",
    });
    await vitrine.setStepFilters({ jdk: false });
    await vitrine.addBreakpoint({
      kind: "method",
      className: "java.util.Objects",
      methodName: "hash",
      condition: "values.length == 0",
    });
    await vitrine.debug();
  });
  await expect(ide.editor).toHaveAccessibleName("JDK!/java/util/Objects.java");
  await ide.page.unrouteAll();
});

test("a zipped Maven project runs with its resources, its input file and its output", async ({ warm: ide }) => {
  await ide.pick({
    "shop.zip": zip({
      "shop/pom.xml": "<project/>",
      "shop/orders.txt": "3\r\n4",
      "shop/src/main/resources/unit.txt": "kg",
      "shop/src/test/java/shop/AppTest.java": "import org.junit.Test;",
      "shop/target/classes/shop/Stale.class": "stale",
      "shop/src/main/java/shop/App.java": `package shop;
import java.nio.file.*;
public class App {
    public static void main(String[] args) throws Exception {
        var in = new java.util.Scanner(System.in);
        var unit = new String(App.class.getResourceAsStream("/unit.txt").readAllBytes());
        Files.writeString(Path.of("a-total.txt"), in.nextInt() + in.nextInt() + " " + unit + " " + in.hasNext());
    }
}`,
    }),
  });
  await ide.choose(ide.file("orders.txt"), "Use as standard input");
  await ide.click("Run");
  await ide.file("a-total.txt").click();
  await expect(ide.editor).toHaveText("7 kg false");
});
