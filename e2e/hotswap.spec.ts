import { expect, test } from "./fixtures.ts";

const loop = (step: string) => `public class Main {
    static int step(int n) { return ${step}; }
    public static void main(String[] args) {
        int n = 0;
        while (n < 10) n = step(n);
        System.out.println("n = " + n);
    }
}
`;

test("HotSwap fixes a bug in a running loop", async ({ warm: ide }) => {
  await ide.write(loop("n * 2"));
  await ide.click("Run");
  await ide.expectStatus("Running");
  await ide.write(loop("n + 2"));
  await ide.click("HotSwap: apply the edits");
  await ide.expectOutput("n = 10");
  expect(await ide.page.evaluate(() => window.vitrine.hotSwap({}).catch(String))).toContain("No program is running");
});
