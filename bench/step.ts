// Prints the milliseconds of each step in the page, from its key to the painted frame that shows its outcome.

import "../src/ui/automation/api.ts";
import { withPage } from "./browser.ts";

const STEPS = 120;
/** Long enough for a spare VM to have booted, which the page starts soon after a launch. */
const SETTLE_MS = 4000;

/** Each step calls a method, and leaves `n` one greater. */
const SOURCE = `import java.util.*;

public class Main {
    record Point(int x, int y) {}

    static int next(List<Point> points, int n) {
        points.add(new Point(n, -n));
        return n + 1;
    }

    public static void main(String[] args) {
        var points = new ArrayList<Point>();
        var names = new TreeMap<>(Map.of("one", 1, "two", 2));
        int[] large = new int[1_000_000];
        int n = 0;
${"        n = next(points, n);\n".repeat(STEPS + 1)}    }
}
`;

/** Runs in the page. Done is when Variables and the values in the source, which come last, both show `text`. */
function timeNextStep(text: string): { ms: Promise<number> } {
  const ms = new Promise<number>((resolve) => {
    let pressed = 0;
    // The page stops a key that it knows, but not for other listeners on the window.
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { capture: true, once: true });
    const isShown = (): boolean =>
      [...document.querySelectorAll(".variable")].some(({ textContent }) => textContent === text) &&
      document.querySelector(`.execution .inline-value[data-text*="${text}"]`) !== null;
    const observer = new MutationObserver(() => {
      if (!isShown()) return;
      observer.disconnect();
      // A message posted from a frame's callback arrives once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - pressed);
      requestAnimationFrame(() => port2.postMessage(undefined));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  });
  return { ms };
}

const times = await withPage(async (page) => {
  await page.evaluate(async (source) => {
    await window.vitrine.open({ "Main.java": source });
    await window.vitrine.setBreakpoint({ file: "Main.java", line: 16 });
    await window.vitrine.debug();
  }, SOURCE);
  await page.waitForTimeout(SETTLE_MS);
  const all: number[] = [];
  for (let n = 1; n <= STEPS; n++) {
    const timing = await page.evaluateHandle(timeNextStep, `n = ${n}`);
    await page.keyboard.press("F10");
    all.push(await timing.evaluate(({ ms }) => ms));
  }
  return all;
});
console.log(JSON.stringify(times));
