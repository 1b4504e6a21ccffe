import { expect, test } from "./fixtures.ts";

const APPLY = "HotSwap: apply the edits";

const loop = (step: string) => `public class Main {
    static int step(int n) { return ${step}; }
    public static void main(String[] args) {
        int n = 0;
        while (n < 10) n = step(n);
        System.out.println("n = " + n);
    }
}
`;

test("HotSwap fixes a bug in a running loop, once the fix compiles", async ({ warm: ide }) => {
  await ide.write(loop("n * 2"));
  await ide.click("Run");
  await ide.expectStatus("Running");
  await ide.write(loop("n + two"));
  await ide.click(APPLY);
  await expect(ide.page.getByRole("tabpanel", { name: "Problems" })).toContainText("cannot find symbol");
  await expect(ide.editor.locator(".cm-lintRange-error")).toHaveText("two");
  await ide.expectStatus("Running");

  await ide.write(loop("n + 2"));
  await ide.page.keyboard.press("ControlOrMeta+Shift+Enter");
  await ide.expectStatus(/Exited|Finished/);
  await ide.page.getByRole("tab", { name: "Console" }).click();
  await ide.expectOutput("n = 10");
});

const FIRST = `import java.util.*;
import java.util.function.*;

public class Main {
    static class Base {}

    static class Counter {
        int count;
        final List<IntUnaryOperator> steps = new ArrayList<>();

        Counter() {
            steps.add(n -> n + 1);
        }

        String next() {
            for (IntUnaryOperator step : steps) count = step.applyAsInt(count);
            return "count " + count;
        }
    }

    public static void main(String[] args) {
        Counter old = new Counter();
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine()) {
            System.out.println(old.next() + " / new: " + new Counter().next());
        }
    }
}
`;

const SECOND = FIRST.replace(
  "int count;",
  'int count;\n        long calls;\n        static String unit = "apples".toUpperCase();',
)
  .replace("steps.add(", "steps.add(n -> n + 100);\n            steps.add(")
  .replace('"count " + count', 'count + " " + unit + ", call " + ++calls');

test("HotSwap adds a field, a static and a lambda, refuses a new superclass, and goes back", async ({ warm: ide }) => {
  const { page } = ide;
  const panel = page.getByRole("tabpanel", { name: "HotSwap" });
  const nextLine = () => page.evaluate(async () => (await window.vitrine.input("")).output.trim().split("\n").at(-1));
  const swap = (source: string) =>
    page.evaluate((text) => window.vitrine.hotSwap({ "Main.java": text }).catch(({ message }) => message), source);

  await page.getByRole("tab", { name: "HotSwap" }).click();
  await expect(panel).toContainText("Each version of the running program shows here");
  expect(await swap(FIRST)).toBe("No program is running.");
  await ide.write(FIRST);
  await page.evaluate(() => window.vitrine.run());
  expect(await nextLine()).toBe("count 1 / new: count 1");

  expect(await swap(SECOND)).toBeUndefined();
  expect(await nextLine()).toBe("2 APPLES, call 1 / new: 101 APPLES, call 1");
  await page.getByRole("tab", { name: "HotSwap" }).click();
  await expect(panel.getByRole("list", { name: "Changed classes" })).toContainText(
    "Added calls, unit, lambda in a constructor",
  );
  await expect(panel.getByRole("region", { name: "Changes to Main.java" })).toContainText("+        long calls;");

  const reason = "Main$Counter: its superclass would change from java.lang.Object to Main$Base";
  expect(await swap(SECOND.replace("class Counter", "class Counter extends Base").replace("call ", "turn "))).toBe(
    reason,
  );
  await expect(panel.getByRole("alert")).toContainText(reason);
  expect(await nextLine()).toBe("3 APPLES, call 2 / new: 101 APPLES, call 1");

  await page.getByRole("tab", { name: "HotSwap" }).click();
  await panel.getByRole("tab", { name: "Version 1" }).click();
  await ide.click("Go back to version 1");
  await ide.click("Go back");
  await expect(panel.getByRole("tab", { name: "Version 3" })).toContainText("Back to version 1");
  await expect(ide.editor).not.toContainText("calls");
  expect(await nextLine()).toBe("count 4 / new: count 1");
});

const ticking = (word: string) => `public class Main {
    public static void main(String[] args) throws Exception {
        while ("${word}".equals("old")) Thread.sleep(20);
        System.out.println("${word}");
    }
}
`;

test("a call that never ends is offered a restart in the new code", async ({ warm: ide }) => {
  await ide.write(ticking("old"));
  await ide.page.evaluate(() => window.vitrine.debug());
  await ide.click("Resume");
  await ide.write(ticking("new"));
  await ide.click("Apply them");
  await ide.click("Restart main");
  await ide.expectOutput("new");
});
