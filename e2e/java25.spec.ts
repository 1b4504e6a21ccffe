import { expect, test } from "./fixtures.ts";

const program = (greeting: string) => `int asked;

void main() {
    var names = new ArrayList<String>();
    while (names.size() < 2) {
        names.add(IO.readln("Name? "));
        IO.println(greet(names.getLast()));
    }
}

String greet(String name) {
    asked++;
    return "${greeting}, " + name;
}
`;

test("a compact source file reads with IO.readln, is stepped through, and has a method swapped", async ({
  warm: ide,
}) => {
  const { page } = ide;
  await ide.write(program("Hello"));
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:4");
  await expect(ide.button("Java 25")).toHaveAttribute("title", /A main outside a class in Main.java needs Java 25/);

  await ide.click("Step over");
  await ide.expectAt("while (names.size()");
  await ide.click("Step over");
  await ide.expectAt("IO.readln");
  await ide.click("Step over");
  await ide.enter("Ada");
  await ide.expectAt("IO.println");
  await ide.click("Step into");
  await expect(ide.frame('greet(name="Ada")')).toBeVisible();
  const expression = "List.of(name).getFirst() + Stream.of(asked).map(n -> n + 1).toList().reversed()";
  expect(await page.evaluate((text) => window.vitrine.evaluate(text), expression)).toBe("Ada[1]");
  await ide.click("Step out");
  await ide.expectAt("IO.println");

  await ide.write(program("Welcome"));
  await ide.click("HotSwap");
  await page.getByText(/^HotSwap changed Main/).waitFor();
  await ide.click("Resume");
  await ide.enter("Alan");
  await ide.expectStatus("Exited with status 0");
  await ide.expectOutput("Name? Ada", "Hello, Ada", "Name? Alan", "Welcome, Alan");
});
