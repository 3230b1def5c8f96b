// The ladder, the stage's objects, the curve, and the page in other people's frames.

import { resolve } from "node:path";
import {
  button,
  downloadJson,
  expect,
  finished,
  frames,
  latest,
  onStage,
  show,
  spy,
  steps,
  test,
  weightsOf,
} from "./fixtures.js";

test("the first screen is spare, has no code name, and loads no other view", async ({ open }) => {
  const loaded = [];
  const page = await open("paused=1", (page) => page.on("request", (request) => loaded.push(request.url())));
  const controls = await page
    .locator("header, nav, .show, .side")
    .locator("button, a, select, summary, input:not([type=radio]), fieldset, [tabindex='0']")
    .evaluateAll(
      (all) =>
        all.filter((control) => control.checkVisibility({ opacityProperty: control.id === "shove" })).length,
    );
  expect(controls).toBeLessThanOrEqual(34);
  expect((await page.locator("header, nav, .show, .side").allInnerTexts()).join()).not.toMatch(
    /[a-z]_[a-z]|arm-anywhere/,
  );
  expect(loaded.filter((url) => /critic|settings|panel|chapters|curves/.test(url))).toEqual([]);
});

test("a learned rung invites the next, and each run waits as it was left", async ({ open }) => {
  const page = await open("preset=fast&seed=1&steps=1500&pace=turbo");
  await finished(page);
  const reached = weightsOf(await downloadJson(page));
  await button(page, "Next: Push →").click();
  const rung = (name) => page.locator("#ladder").getByRole("button", { name });
  await expect(rung(/^Push/)).toHaveAttribute("aria-current", "true");
  await expect(rung(/^Reach/)).toContainText(/✓ \d+%/);
  await expect.poll(() => steps(page)).toBeGreaterThan(600);
  await button(page, "Pause").click();
  await page.getByLabel("Slow", { exact: true }).check();
  const pushed = (await downloadJson(page)).training.steps;
  for (const name of [/^Pick/, /^Throw/, /^Reach/]) await rung(name).click();
  expect(weightsOf(await downloadJson(page)) === reached).toBe(true);
  await rung(/^Push/).click();
  expect((await downloadJson(page)).training.steps).toBeGreaterThanOrEqual(pushed);
});

for (const task of ["push", "throw"]) {
  test(`the object and the goal of ${task} move by pointer and by keyboard`, async ({ open }) => {
    const page = await open(`task=${task}&seed=1&steps=0&actor_bias=-1&paused=1`);
    await spy(page, "Trainer.step_eval");
    await frames(page, 3);
    const [stage, frame] = [page.getByTestId("stage"), () => latest(page, "step_eval")];
    await stage.hover({ position: await onStage(page, (await frame()).object) });
    await page.mouse.down();
    await stage.hover({ position: await onStage(page, [-0.6, 0.4]) });
    await frames(page, 3);
    expect((await frame()).object[0]).toBeCloseTo(-0.6, 1);
    await page.mouse.up();

    const before = await frame();
    for (const key of ["Shift+ArrowRight", "ArrowLeft"]) await stage.press(key);
    await frames(page, 2);
    const after = await frame();
    expect(after.object[0] - before.object[0]).toBeCloseTo(0.06, 2);
    expect(after.point[0] - before.point[0]).toBeCloseTo(-0.06, 2);
  });
}

test("the curve reads out, carries milestones, and scrubs", async ({ open }) => {
  const page = await open("preset=fast&seed=5&steps=1000&pace=turbo&open=timeline");
  await expect(page.locator("#score-basis")).toContainText("1,000 episodes");
  await expect(page.locator("#marks")).toContainText("learned");
  await page.locator("#score-chart").hover();
  await expect(page.locator("#readout")).toHaveText(/^step 500, \d+%/);
  await page.locator("#score-chart").click();
  await expect(page.locator("#story")).toContainText("after 500 steps");
  await page.locator("#scrubber").press("End");
  await finished(page);
  await page.locator("#noise-chart").hover();
  await expect(page.locator("#noise-chart .readout")).toHaveText(/^step [\d,]+: 0.7/);
});

test("a canvas whose context comes back is drawn again", async ({ open }) => {
  const page = await open("preset=fast&seed=1&steps=600&pace=turbo&open=timeline");
  await expect(page.locator("#score-basis")).toContainText("1,000 episodes");
  await button(page, "Pause").click();
  for (const canvas of ["#stage", "#map", "#network", "#noise-chart canvas"].map((id) => page.locator(id))) {
    await canvas.evaluate((canvas) => {
      canvas.getContext("2d").reset();
      canvas.dispatchEvent(new Event("contextrestored"));
    });
    const isDrawn = (canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await expect.poll(() => canvas.evaluate(isDrawn)).toBe(true);
  }
});

test("the explanation uses this run's figures, and drives the stage", async ({ open }) => {
  const page = await open("preset=fast&seed=1&steps=700&gamma=0.5&pace=turbo");
  await finished(page);
  await page.getByRole("link", { name: "How does it learn?" }).click();
  await expect(page.locator("#learn")).toContainText("deep deterministic policy gradient");
  await expect(page.locator("#learn-memory")).toContainText("remembers 700 steps");
  await expect(page.locator("#learn-foresight-note")).toContainText("foresight of 0.5");
  await page.locator("#learn-moments button").first().click();
  await expect(page.locator("#story")).toContainText("after 0 steps");
  await expect(page.getByTestId("stage")).toBeInViewport({ ratio: 1 });
  await page.locator("#learn-throw").click();
  await expect(page.locator("#task")).toHaveValue("throw");
});

test("the embed's snippet fits 560 × 315", async ({ open }) => {
  const page = await open("seed=1&paused=1");
  await show(page, "class");
  await button(page, "Copy code to embed it").click();
  const body = `<link rel="icon" href="icon.svg">${await page.evaluate(() => navigator.clipboard.readText())}`;
  const host = await page.context().newPage();
  await host.route("**/host", (route) => route.fulfill({ contentType: "text/html", body }));
  await host.goto(new URL("host", page.url()).href);
  const frame = host.frameLocator("iframe");
  await expect(frame.locator("#score")).toHaveText(/\d/);
  const size = await frame.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]);
  expect(size).toEqual([560, 315]);
  for (const id of ["#stage", "#play", "#score-chart", "#story"])
    await expect(frame.locator(id)).toBeInViewport({ ratio: 0.99 });
});

test("from disk, or in a sandbox, the page says why it cannot start", async ({ browser, site }) => {
  const page = await browser.newPage();
  await page.goto(`file://${resolve("dist/index.html")}`);
  await expect(page.getByText("Serve it over http")).toBeVisible();
  await page.goto(`${site}LICENSES.txt`);
  await page.setContent(`<iframe sandbox="allow-scripts" src="${site}"></iframe>`);
  await expect(page.frameLocator("iframe").getByText("In a sandboxed frame")).toBeVisible();
  await page.close();
});
