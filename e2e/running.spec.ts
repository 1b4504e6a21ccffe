import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, SITE, test } from "./fixtures.ts";

test("a program reads typed lines up to the end of input", async ({ warm: ide }) => {
  await ide.writeMain(
    "var in = new java.util.Scanner(System.in);",
    "while (in.hasNextLine()) System.out.println(in.nextLine().toUpperCase());",
    "System.exit(3);",
  );
  await ide.click("Run");
  await ide.expectStatus("Waiting for input");
  await expect(ide.input).toBeFocused();
  await ide.enter("<b>café</b>");
  await ide.expectOutput("<b>café</b>", "<B>CAFÉ</B>");
  await ide.input.press("Control+d");
  await ide.expectStatus("Exited with status 3");
});

test("several files, a choice of main class, a run configuration and a written file", async ({ warm: ide }) => {
  await ide.pick({ "name.txt": "Ada" });
  await ide.createFile("util/Text.java", 'package util; public class Text { public static String HI = "Hi "; }');
  await ide.createFile(
    "Greet.java",
    `import java.nio.file.*;
public class Greet {
    public static void main(String[] args) throws Exception {
        String name = Files.readString(Path.of("name.txt"));
        Files.writeString(Path.of("out.txt"), util.Text.HI + name + args[0] + System.getProperty("end"));
    }
}`,
  );
  await ide.configure({ Arguments: '" and Bob"', "VM options": "-Dend=!" });
  await ide.click("Run");
  await expect(ide.dialog.getByRole("radio")).toHaveCount(2);
  await expect(ide.dialog.getByRole("radio", { name: "Greet" })).toBeChecked();
  await ide.click("Start");
  await ide.file("out.txt").click();
  await expect(ide.editor).toHaveText("Hi Ada and Bob!");
});

test("a JAR and a class file are on the class path, and are stepped as bytecode", async ({ warm: ide }) => {
  const compiled = (name: string) => readFileSync(join(SITE, "samples/cart", name));
  await ide.writeMain('var cart = new Cart("Bo");', 'cart.add(new Item("Pot", 5, 1));', "cart.total();");
  await ide.toggleBreakpoint(5);
  await ide.pick({
    "cart.jar": Buffer.from(zipSync({ "Cart.class": compiled("Cart.class") })),
    "Item.class": compiled("Item.class"),
  });
  await expect(ide.panel("Source")).toContainText("is on the class path");
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:5");
  await ide.click("Step into");
  await expect(ide.editor).toHaveAccessibleName("cart.jar!/Cart.class");
  await expect(ide.panel("Bytecode")).toContainText("public long total()");
  await ide.click("Resume");
  await ide.expectOutput("1 × Pot: 5 ct");
});

test("a line of a stack trace leads to the source", async ({ warm: ide }) => {
  await ide.writeMain("int[] none = {};", "none[0]++;");
  await ide.click("Run");
  await ide.expectStatus("Exited with status 1");
  await ide.click("Close Main.java");
  await ide.page.getByRole("link", { name: "Main.java:4" }).click();
  await expect(ide.editor).toBeFocused();
  await expect(ide.page.getByRole("contentinfo")).toContainText("Ln 4,");
});

test("a flood of output can be paused, and every line is shown or counted", async ({ warm: ide }) => {
  await ide.writeMain('String wide = "x".repeat(90);', 'for (int i = 1; ; i++) System.out.println(wide + " " + i);');
  await ide.click("Run");
  const dropped = ide.page.getByText(/earlier lines dropped/);
  await dropped.waitFor();
  await ide.click("Pause");
  await ide.expectStatus("Paused at Main.java:4");
  await ide.click("Stop");

  const count = Number((await dropped.innerText()).replace(/\D/g, ""));
  await ide.output.press("Home");
  await expect(ide.output).toHaveText(new RegExp(`^x{90} ${count + 1}x`));
});

test("held to Java 17, newer source gets a hint", async ({ warm: ide }) => {
  await ide.click("Run configuration");
  await ide.submit({ "Java release": "17" });
  const problems = ide.page.getByRole("table", { name: "problems" });
  await ide.write('void main() {\n    IO.println("hi");\n}\n');
  await ide.click("Run");
  await expect(problems).toContainText("Java 25");
  await ide.writeMain("record P(int x) {}", "if ((Object) args instanceof P(int x)) {}");
  await expect(problems).toContainText("Java 21");
});

test("a dead worker is explained, and a restart finds the files as they were", async ({ warm: ide }) => {
  await ide.writeMain('System.out.println("alive");', "System.in.read();");
  await ide.click("Run");
  await ide.expectStatus("Waiting for input");
  for (const worker of ide.page.workers().filter((worker) => worker.url().includes("program-worker"))) {
    await worker.evaluate(() => void setTimeout(() => Array(-1)));
  }
  const alert = ide.page.getByRole("alert");
  await expect(alert).toContainText(/The VM has stopped.*Invalid array length/);
  await alert.getByRole("button", { name: "Restart" }).click();
  await ide.expectStatus("Waiting for input");
  await ide.expectOutput("alive");
  await expect(alert).toBeHidden();
});

test("an unknown VM option is named", async ({ warm: ide }) => {
  await ide.writeMain();
  await ide.configure({ "VM options": "-Xnothing" });
  await ide.click("Run");
  await expect(ide.page.getByRole("alert")).toContainText("-Xnothing");
});

const SAMPLES = {
  "Shopping cart": /Ada pays €60\.50/,
  "Six queens": /25 dead ends/,
  Puzzlers: /128 is 128: false.*500654080/,
  "Lost updates": /with the lock: +20000without the lock: 1?\d{4}$/,
  "Word count": /light 4keeper 3storm 2/,
  Calculator: /= 14.*Bye/,
};

for (const [title, output] of Object.entries(SAMPLES)) {
  test(`the sample ${title} stops at its breakpoint and runs to its end`, async ({ warm: ide }) => {
    await ide.openSample(title);
    await ide.click("Debug");
    if (title === "Calculator") await ide.enter("2 * (3 + 4)");
    await ide.expectStatus(/^Paused at/);
    await ide.page.keyboard.press("F1");
    await ide.dialog.getByRole("option", { name: "Remove all breakpoints" }).click();
    if (title === "Calculator") await ide.click("End input");
    await ide.click("Resume");
    await ide.expectStatus("Exited with status 0");
    await expect(ide.output).toHaveText(output);
  });
}
