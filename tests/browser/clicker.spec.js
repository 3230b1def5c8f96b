import { clickAtRandom } from "./clicker.js";
import { ALL_PANELS, expect, test } from "./fixtures.js";

test("a random clicker finds no error", async ({ open }) => {
  const page = await open(`seed=1&${ALL_PANELS.map((panel) => `open=${panel}`).join("&")}`, (page) =>
    // The page catches what its controls throw and shows it, so a fault of ours would appear there.
    page.addInitScript(() => {
      const isOurFault =
        /unreachable|null pointer|recursive use|Cannot read|is not a function|undefined|out of bounds/;
      new MutationObserver(() => {
        const message = document.getElementById("error")?.textContent ?? "";
        if (isOurFault.test(message)) console.error(message);
      }).observe(document, { subtree: true, childList: true });
    }),
  );
  expect(await page.evaluate(clickAtRandom, { seed: 7, count: 500 })).toBeGreaterThan(50);
});
