import { expect, test } from "./fixtures.ts";

const PROGRAM = `import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

public class Main {
    record Point(int x, int y) {}

    public static void main(String[] args) throws Exception {
        var points = List.of(new Point(1, 2), new Point(3, 4));
        int sum = points.stream().mapToInt(point -> {
            int area = point.x() * point.y();
            return area;
        }).sum();
        var total = new AtomicInteger();
        Runnable add = () -> total.addAndGet(summ);
        Thread a = new Thread(add), b = new Thread(add);
        a.start(); b.start();
        a.join(); b.join();
        System.out.println(points.get(1) + " " + sum + " " + total);
    }
}
`;

test("a typed program with a record, a stream and two threads is fixed, stopped in a lambda and stepped", async ({
  warm: ide,
}) => {
  const { page } = ide;
  await ide.write(PROGRAM);
  await ide.click("Debug");
  await ide.expectStatus("1 compile error");
  await expect(page.getByRole("row", { name: /cannot find symbol/ })).toContainText("summ");
  await ide.editor.getByText("summ").hover();
  await expect(ide.panel("Source").getByRole("listitem")).toContainText("cannot find symbol");

  await ide.click("Main.java:14:46");
  await expect(ide.editor).toBeFocused();
  for (const _ of "summ") await page.keyboard.press("Delete");
  await page.keyboard.type("sum");

  await ide.toggleBreakpoint(10);
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:10");
  await expect(ide.frame(/^lambda\$main\$0/)).toHaveAttribute("aria-selected", "true");
  await expect(ide.variable("point = Point[x=1, y=2]")).toBeVisible();

  await ide.click("Step over");
  await ide.expectStatus("Paused at Main.java:11");
  await expect(ide.variable("area = 2")).toBeVisible();

  await ide.click("Resume");
  await expect(ide.variable("point = Point[x=3, y=4]")).toBeVisible();
  await ide.click("Resume");
  await ide.expectStatus("Exited with status 0");
  await ide.expectOutput("Point[x=3, y=4] 14 28");
});

test("while (true) {} is paused and stopped", async ({ warm: ide }) => {
  await ide.writeMain("while (true) {}");
  await ide.click("Run");
  await ide.expectStatus("Running");
  // The class may still be loading.
  await expect(async () => {
    if (await ide.button("Resume").isEnabled()) await ide.click("Resume");
    await ide.click("Pause");
    await expect(ide.status).toHaveText("Paused at Main.java:3", { timeout: 1000 });
  }).toPass();
  await ide.click("Resume");
  await ide.expectStatus("Running");
  await ide.click("Stop");
  await ide.expectStatus("Stopped");

  await ide.writeMain('System.out.println("again");');
  await ide.click("Run");
  await ide.expectOutput("again");
});

test("the first visit reaches a paused program in one click, and every panel shows it", async ({ ide }) => {
  await ide.click("Debug");
  await ide.expectStatus("Paused at Cart.java:22");
  await expect(ide.editor.locator("[aria-current]")).toHaveText("sum += price;");
  await expect(ide.panel("Bytecode").getByRole("option", { selected: true })).toContainText("lload_1");
  await expect(ide.variable("price = 900")).toBeVisible();
  await ide.expectOutput("2 × Green tea: 900 ct");
  await expect(ide.page.getByRole("contentinfo")).toContainText(/\d+ threads\s*\d+ classes\s*[\d.]+ [KM]B heap/);

  await ide.variable(/^item =/).click();
  await expect(ide.variable("cents = 450")).toBeVisible();
  await ide.frame(/^main\(/).click();
  await expect(ide.editor.locator("[aria-current]")).toContainText("cart.total()");
  await expect(ide.variable(/^cart =/)).toBeVisible();
  await ide.panel("Bytecode").getByText("total", { exact: true }).click();
  await expect(ide.editor).toHaveAccessibleName("Cart.java");
  await expect(ide.page.getByRole("contentinfo")).toContainText("Ln 14,");
});

test("each kind of step, from the pause at main", async ({ warm: ide }) => {
  await ide.write(`public class Main {
    public static void main(String[] args) {
        int a = twice(3);
        int b = twice(a);
        System.out.println(b);
    }
    static int twice(int n) {
        return n + n;
    }
}`);
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:3");
  await ide.click("Step over");
  await ide.expectStatus("Paused at Main.java:4");
  await expect(ide.variable(/^a = 6 changed/)).toBeVisible();
  await ide.click("Step into");
  await ide.expectStatus("Paused at Main.java:8");
  await expect(ide.frame("twice(n=6)")).toBeVisible();

  const operands = ide.page.getByRole("listbox", { name: "Operand stack" }).getByRole("option");
  for (const stack of [["top 6"], ["top 6", "6"], ["top 12"]]) {
    await ide.click("Step instruction");
    await expect(operands).toHaveText(stack);
  }
  await ide.click("Step out");
  await ide.expectStatus("Paused at Main.java:4");
  await ide.click("Resume");
  await ide.expectOutput("12");
});

test("a blocked thread leads to the one that holds its monitor", async ({ warm: ide }) => {
  await ide.writeMain(
    'var waiter = new Thread(() -> { synchronized (args) { } }, "waiter");',
    "synchronized (args) {",
    "    waiter.start();",
    "    while (waiter.getState() != Thread.State.BLOCKED) Thread.yield();",
    "    System.out.println();",
    "}",
  );
  await ide.toggleBreakpoint(7);
  await ide.click("Debug");
  await ide.frame("waiter blocked").click();
  await expect(ide.editor.locator("[aria-current]")).toContainText("new Thread");
  await ide
    .frame(/^waits for/)
    .getByText("main")
    .click();
  await expect(ide.editor.locator("[aria-current]")).toContainText("println");
});

test("a breakpoint follows an edit, and can be switched off", async ({ warm: ide }) => {
  await ide.writeMain("for (int i = 0; i < 3; i++) {", "    System.out.println(i);", "}");
  await ide.toggleBreakpoint(4);
  await ide.editor.press("ControlOrMeta+Home");
  await ide.page.keyboard.type("// a comment\n");
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:5");
  await ide.page.getByRole("tab", { name: "Breakpoints" }).click();
  await ide.page.getByRole("checkbox", { name: "Enable Main.java:5" }).uncheck();
  await ide.click("Resume");
  await ide.expectStatus("Exited with status 0");
});
