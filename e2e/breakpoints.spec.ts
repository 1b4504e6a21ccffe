import { expect, test } from "./fixtures.ts";

const PROGRAM = `import java.util.List;

public class Main {
    static int total;
    static class Late { static int twice(int n) { return 2 * n; } }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) {
            sum += i;
            sum ^= 0;
            if (i < 2) sum *= 1;
        }
        List.of(1, 2).stream().map(a -> a * 10).filter(b -> b > 10).forEach(c -> total = c);
        sum = Late.twice(4);
        try { Integer.parseInt("x"); } catch (NumberFormatException e) { sum = 0; }
        System.out.println("cursor");
        System.out.println(1 / sum);
    }
}`;

test("each kind of breakpoint is set, survives a reload, and hits where it should", async ({ ide }) => {
  const { page } = ide;
  const why = page.getByRole("status", { name: "Why it paused" });
  await ide.open({ "Main.java": PROGRAM });
  const edit = async (line: string, fields: Record<string, string>) => {
    await ide.choose(ide.line(line), "Breakpoint with a condition");
    await ide.submit(fields);
  };
  await edit("sum += i", { Condition: "i == 500", Thread: "main" });
  await edit("sum ^= 0", { "Hit count": "700" });
  await edit("sum *= 1", { Condition: "i < 2", "On a hit": "Log a line, and go on", Message: "sum is {sum}" });
  await ide.toggleBreakpoint(14);
  await ide.editor.getByTitle("Stop only in this lambda").nth(1).click();
  await ide.choose(ide.line("static int total"), "Breakpoint on this method or field");
  await ide.submit({});
  const add = async (kind: string, fields: Record<string, string | boolean>) => {
    await ide.menu("Add a breakpoint", kind);
    await ide.submit(fields);
  };
  await add("Class load", { Class: "Late" });
  await add("Method", { Class: "Main.Late", Method: "twice()", "On entry": false, "On exit": true });
  await add("Exception", { Class: "NumberFormatException", Caught: true });
  await ide.menu("Add a breakpoint", "Exception");
  await ide.expectAccessible();
  await ide.submit({});
  await page.getByRole("textbox", { name: "Expression" }).fill("total + 1");
  await page.keyboard.press("Enter");
  await ide.menu("Settings", "Step filters");
  await ide.submit({ "Classes to pass through": "lib.*" });

  await ide.expectSaved();
  await page.reload();
  await ide.menu("Settings", "Step filters");
  await expect(ide.dialog.getByRole("textbox")).toHaveValue("lib.*");
  await ide.click("Cancel");

  await ide.click("Debug");
  await expect(ide.variable("i = 500")).toBeVisible();
  await expect(ide.variable("total + 1 = 1")).toBeVisible();
  await ide.expectOutput("sum is 0", "sum is 1");
  for (const variable of ["i = 699", "b = 10", "b = 20"]) {
    await ide.click("Resume");
    await expect(ide.variable(variable)).toBeVisible();
  }
  for (const reason of [/total.* 0 .* 20/, /Late/, /twice/]) {
    await ide.click("Resume");
    await expect(why).toHaveText(reason);
  }
  await expect(ide.variable("twice() returned 8")).toBeVisible();
  await ide.click("Resume");
  await expect(ide.variable(/^thrown NumberFormatException/)).toBeVisible();

  await ide.file("Main.java").click();
  await ide.choose(ide.line('"cursor"'), "Run to the cursor");
  await ide.expectStatus("Paused at Main.java:17");
  await ide.click("Resume");
  await expect(why).toContainText("Uncaught ArithmeticException");
  await ide.expectAt("1 / sum");
  await page.getByRole("tab", { name: "Breakpoints" }).click();
  await expect(page.getByRole("row", { name: "Main.java:11" })).toContainText(/1,000\s*on hit 700/);
});
