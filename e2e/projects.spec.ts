import { existsSync, readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "./fixtures.ts";

const debian = (name: string) => `/usr/share/java/${name}.jar`;
const JARS = ["js", "gson", "commons-lang3", "junit4", "junit-jupiter"];
test.skip(!JARS.map(debian).every(existsSync), "needs Debian's Rhino, Gson, Commons Lang and JUnit");

const dependency = (group: string, name: string, version: string) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;

const SHOP = {
  "pom.xml": `<project><dependencies>${dependency("com.google.code.gson", "gson", "2.10")}
${dependency("org.junit.jupiter", "junit-jupiter", "5.9.2")}</dependencies></project>`,
  "src/main/resources/unit.txt": "main",
  "src/test/resources/unit.txt": "test",
  "src/main/java/shop/Cart.java": `package shop;

public class Cart {
    int count;

    void add(int more) {
        assert more > 0 : "nothing to add";
        count += more;
    }

    String json() {
        return new com.google.gson.Gson().toJson(this);
    }
}`,
  "src/test/java/shop/CartTest.java": `package shop;

import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CartTest {
    final Cart cart = new Cart();

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 3"})
    void adds(int more, int count) {
        System.out.println("adding " + more);
        cart.add(more);
        assertEquals(count, cart.count);
    }

    @Test @Disabled("not yet")
    void removes() {}

    @Nested
    class Empty {
        @Test
        void checksAssertions() {
            assertThrows(AssertionError.class, () -> cart.add(0));
        }
    }
}`,
  "src/test/java/shop/JsonTest.java": `package shop;

import static org.junit.Assert.assertEquals;
import org.junit.Test;

public class JsonTest {
    @Test
    public void writesJson() {
        assertEquals("{\\"count\\":0}", new Cart().json());
    }

    @Test
    public void readsResources() throws Exception {
        assertEquals("test", new String(getClass().getResourceAsStream("/unit.txt").readAllBytes()));
    }
}`,
};

test("a Maven project's JUnit 4 and 5 tests are run, debugged into Gson, and profiled", async ({ warm: ide }) => {
  const { page } = ide;
  const results = page.getByRole("status", { name: "Results" });
  const details = page.getByRole("region", { name: "Test details" });
  async function fromGutter(action: string, name: string) {
    await page.getByTitle(`Run, debug or profile ${name}`).click();
    await page.getByRole("menuitem", { name: `${action} ${name}` }).click();
  }
  const entries = Object.entries(SHOP).map(([path, text]) => [`shop/${path}`, strToU8(text)]);
  await ide.pick({ "shop.zip": Buffer.from(zipSync(Object.fromEntries(entries))) });
  const missing = page.getByText("com.google.code.gson:gson:2.10 is missing");
  await expect(missing).toBeVisible();
  await ide.pick({ "gson.jar": readFileSync(debian("gson")) });
  await expect(missing).toBeHidden();

  // It has no main class.
  await ide.click("Run");
  await ide.expectStatus("Exited with status 1");
  await expect(results).toHaveText("1 failed, 4 passed, 1 skipped");
  await expect(details).toContainText("expected: <3> but was: <2>");
  await expect(details).toContainText("adding 2");
  await details.getByRole("button", { name: "CartTest.java:16" }).click();
  await expect(page.getByTitle("Run, debug or profile adds, which failed")).toBeVisible();
  await ide.expectAccessible();

  await ide.file("JsonTest.java").click();
  await fromGutter("Debug", "writesJson");
  await ide.expectAt("new Cart().json()");
  await page.evaluate(async () => {
    await vitrine.addBreakpoint({ kind: "method", className: "com.google.gson.stream.JsonWriter", methodName: "name" });
    await vitrine.resume();
  });
  await expect(ide.variable('name = "count"')).toBeVisible();
  await ide.click("Resume");
  await ide.expectStatus("Exited with status 0");
  await expect(results).toHaveText("1 passed");

  await ide.file("JsonTest.java").click();
  await fromGutter("Profile", "writesJson");
  await expect(page.getByTitle("JsonTest.writesJson: 1 call")).toBeVisible();
});

test("Rhino and Commons Lang are debugged", async ({ warm: ide }) => {
  await ide.writeMain(
    "var context = org.mozilla.javascript.Context.enter();",
    "Object word = context.evaluateString(context.initSafeStandardObjects(), \"'gl' + 'ass'.slice(0)\", \"s\", 1, null);",
    "System.out.println(org.apache.commons.lang3.StringUtils.capitalize(word.toString()));",
  );
  await ide.pick({ "js.jar": readFileSync(debian("js")), "lang.jar": readFileSync(debian("commons-lang3")) });
  await ide.file("lang.jar").waitFor();
  await ide.page.evaluate(async () => {
    const stopIn = (className, methodName) => vitrine.addBreakpoint({ kind: "method", className, methodName });
    await stopIn("org.mozilla.javascript.NativeString", "js_slice");
    await stopIn("org.apache.commons.lang3.StringUtils", "capitalize");
    await vitrine.debug({ main: "Main" });
  });
  await expect(ide.editor).toHaveAccessibleName("js.jar!/org/mozilla/javascript/NativeString.class");
  await expect(ide.variable('target = "ass"')).toBeVisible();
  await ide.click("Resume");
  await expect(ide.variable('str = "glass"')).toBeVisible();
  expect(await ide.page.evaluate(() => vitrine.evaluate("reverse(str)"))).toBe("ssalg");
  await ide.click("Resume");
  await ide.expectOutput("Glass");
});
