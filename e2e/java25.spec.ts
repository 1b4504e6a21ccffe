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
  await ide.click("HotSwap: apply the edits");
  await page.getByText(/^HotSwap changed Main/).waitFor();
  await ide.click("Resume");
  await ide.enter("Alan");
  await ide.expectStatus("Exited with status 0");
  await ide.expectOutput("Name? Ada", "Hello, Ada", "Name? Alan", "Welcome, Alan");
});

const tasks = `void main() {
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
        var arrived = new CountDownLatch(300);
        for (int i = 1; i <= 300; i++) {
            int number = i;
            executor.submit(() -> {
                arrived.countDown();
                arrived.await();
                if (number == 300) nap(number);
                else Thread.sleep(60_000);
                return null;
            });
        }
    }
}

void nap(int number) throws InterruptedException {
    int naps = 0;
    Thread.sleep(20);
    naps++;
    IO.println(naps);
}
`;

test("a virtual thread stops in its group, steps over a sleep, and steps back", async ({ warm: ide }) => {
  await ide.write(tasks);
  await ide.toggleBreakpoint(19);
  await ide.click("Debug");
  await ide.expectStatus("Paused at Main.java:19");
  await expect(ide.frame("nap(number=300)")).toHaveAttribute("aria-level", "3");

  await ide.click("Step over");
  await ide.expectAt("naps++");
  await ide.click("Step over");
  await expect(ide.variable("naps = 1")).toBeVisible();
  await ide.click("Step back");
  await ide.expectAt("naps++");
  await ide.click("Step back");
  await ide.expectAt("Thread.sleep(20)");
  await expect(ide.variable("naps = 0")).toBeVisible();
  await expect(ide.frame("nap(number=300)")).toBeVisible();

  const list = ide.page.getByRole("tree", { name: "Threads and their frames" });
  await list.press("End");
  await ide.frame(/^Show more \(2\d\d left\)/).click();
  await expect(ide.frame(/^Show more \(2\d\d left\)/)).toBeHidden();
  await list.press("Home");
  await ide.frame("Virtual threads 300").click();
  await expect(ide.frame(/^VirtualThread\[#/)).toHaveCount(1);
  await ide.expectAccessible();
  await ide.click("Stop");
});
