import { expect, test } from "./fixtures.ts";

test("a frame is evaluated in, changed, dropped, returned from and thrown in", async ({ warm: ide }) => {
  const { page } = ide;
  await ide.open({
    "Main.java": `import java.util.*;
public class Main {
    private static int price(List<Integer> items, int tax) {
        int sum = items.get(0) + tax;
        return sum;
    }
    public static void main(String[] args) {
        var items = new ArrayList<>(List.of(10, 20));
        for (int i = 0; i < 3; i++) {
            try {
                System.out.println(price(items, i));
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}`,
  });
  await ide.toggleBreakpoint(5);
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:5");
  // A plain name has no element of its own, so the pointer goes just past the keyword.
  await expect(ide.variable("sum = 10")).toBeVisible();
  const keyword = await ide.line("return sum").getByText("return").boundingBox();
  await page.mouse.move(keyword.x + keyword.width + 18, keyword.y + 8, { steps: 2 });
  await expect(page.getByRole("tooltip", { name: "sum = 10" })).toBeVisible();

  const expression = page.getByRole("textbox", { name: "Expression" });
  await page.keyboard.press("Alt+F8");
  await expect(expression).toBeFocused();
  await page.keyboard.type("items.stream().mapToInt(n -> n * sum).sum()\n");
  await expect(ide.variable(/sum\(\) = 300/)).toBeVisible();
  await expression.fill("nothing + 1");
  await expression.press("Enter");
  await expect(ide.panel("Variables").getByRole("alert")).toContainText("cannot find symbol");
  await expression.fill("sum * 2");
  await expression.press("Alt+Enter");
  await expect(ide.variable("sum * 2 = 20")).toBeVisible();

  await ide.choose(ide.variable(/^items =/), "Show its raw fields");
  await expect(ide.variable(/^elementData =/)).toBeVisible();
  await ide.choose(ide.variable(/^items =/), "Show its content");
  await ide.choose(ide.variable("[0] = 10"), "Set value");
  await ide.submit({ "New value": "11" });
  await ide.choose(ide.frame(/^price\(/), "Drop this frame");
  await ide.expectStatus("Paused at Main.java:11");
  await ide.click("Resume");
  await ide.choose(ide.variable("sum = 11"), "Set value");
  await ide.submit({ "New value": "sum + 4" });
  await expect(ide.variable("sum * 2 = 30")).toBeVisible();
  await ide.click("Step out");
  await expect(ide.variable("price() returned 15")).toBeVisible();

  await ide.click("Resume");
  await ide.choose(ide.frame(/^price\(.*tax=1/), "Force a return");
  await ide.submit({ Value: "-tax" });
  await ide.expectStatus("Paused at Main.java:11");
  await ide.click("Resume");
  await ide.choose(ide.frame(/^price\(.*tax=2/), "Throw an exception");
  await ide.submit({ Exception: 'new IllegalStateException("tax " + tax)' });
  await ide.expectStatus("Paused at Main.java:12");
  await ide.click("Resume");
  await ide.expectOutput("15", "-1", "tax 2");
});

test("a huge array, a cycle, a deep stack and an endless toString leave the page usable", async ({ warm: ide }) => {
  const { page } = ide;
  await ide.open({
    "Main.java": `public class Main {
    Main next = this;
    public String toString() { while (true) {} }
    static void dive(int depth, int[] large, Main ring) {
        if (depth < 10_000) dive(depth + 1, large, ring);
        else large[0]++;
    }
    public static void main(String[] args) {
        int[] large = new int[1_000_000];
        large[999_999] = 7;
        dive(1, large, new Main());
    }
}`,
  });
  await ide.toggleBreakpoint(6);
  await ide.click("Debug");
  await expect(ide.frame(/^dive\(depth=10000/)).toBeVisible();
  await ide.variable(/^ring =/).click();
  await ide.variable(/^next =/).click();
  await expect(ide.variable(/^next =/)).toHaveCount(2);
  await ide.choose(ide.variable(/^ring =/), "Call toString()");
  // On a slow machine it is cut off before it can be cancelled.
  const [cancel, note] = [ide.button("Cancel the evaluation"), ide.panel("Variables").getByRole("alert")];
  await cancel.or(note).waitFor();
  await cancel.evaluateAll(([button]) => button?.click());
  await expect(note).toContainText(/cut off|cancel/i);
  await ide.variable(/^ring =/).click();

  // The last row is `ring`, and the one above it the array's last range.
  await ide.variable(/^large =/).click();
  for (const last of ["[990,000 … 999,999]", "[999,900 … 999,999]", "[999999] = 7"]) {
    await expect(async () => {
      await page.keyboard.press("End");
      await expect(ide.variable(last)).toBeVisible({ timeout: 200 });
    }).toPass();
    await ide.variable(last).click();
  }

  await page.getByRole("tab", { name: "Diagram" }).click();
  await expect(page.getByRole("group", { name: "int[]" })).toContainText("+999,984");
  await expect(page.getByText("Not drawn: 9,991 more frames")).toBeVisible();
});

test("a deadlock's cycle is named, and leads to each thread's line", async ({ warm: ide }) => {
  await ide.openSample("Philosophers");
  await ide.click("Debug");
  const cycle = ide.page.getByRole("list", { name: "The deadlock's cycle" });
  await expect(cycle.getByRole("listitem")).toHaveCount(3);
  for (const link of ["Kant waits for Hume", "Hume waits for Plato", "Plato waits for Kant"]) {
    await expect(cycle).toContainText(link);
  }
  await cycle.getByRole("button", { name: "Plato" }).first().click();
  await expect(ide.variable('name = "Plato"')).toBeVisible();
  await ide.expectAt("synchronized (right)");
  await ide.expectAccessible();
});

test("one thread is paused alone and frozen, while another is stepped", async ({ warm: ide }) => {
  await ide.writeMain(
    "var other = new Thread(() -> {",
    '    System.out.println("other");',
    '}, "other");',
    "other.start();",
    "System.in.read();",
    'System.out.println("main");',
    "other.join();",
  );
  await ide.choose(ide.line('println("other")'), "Breakpoint with a condition");
  await ide.submit({ "On a hit": "Pause only its thread" });
  await ide.toggleBreakpoint(8);
  await ide.click("Debug");
  await expect(ide.frame(/^main.*not paused/)).toBeVisible();
  await ide.choose(ide.frame(/^other/), "Freeze the thread");
  await ide.input.press("Enter");
  await ide.expectStatus("Paused at Main.java:8");
  await ide.click("Step over");
  await ide.expectStatus("Paused at Main.java:9");
  await ide.expectOutput("main");
  await ide.choose(ide.frame("other frozen"), "Thaw the thread");
  await ide.click("Resume");
  await ide.expectOutput("main", "other");
});

test("a presentation plays by itself, beside the diagram", async ({ warm: ide }) => {
  const { page } = ide;
  await ide.openSample("Linked list");
  await ide.click("Presentation mode");
  await ide.click("Debug");
  const diagram = ide.panel("Diagram");
  await expect(diagram.getByRole("group", { name: "Node" })).toHaveCount(4);
  await expect(diagram.getByRole("group", { name: "reverse" }).getByRole("img")).toHaveAccessibleName(/value=3/);
  await ide.expectAccessible();
  await page.getByRole("combobox", { name: "Steps a second" }).selectOption("20");
  await ide.toggleBreakpoint(21);
  await ide.click("Play step by step");
  await ide.expectStatus("Paused at Links.java:21");
  await expect(diagram.getByRole("group", { name: "reverse" }).getByRole("img")).toHaveAccessibleName(/value=2/);
  await ide.click("Presentation mode");
  await expect(ide.variable("rest = null")).toBeVisible();
});
