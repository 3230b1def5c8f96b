import {
  button,
  cli,
  download,
  downloadJson,
  expect,
  hide,
  spy,
  test,
  trainedByCli,
  weightsOf,
} from "./fixtures.js";

const PLAN = {
  settings: { preset: "fast", steps: 600, score_every: 100 },
  seeds: 3,
  variants: [
    { name: "", settings: { tau: 1 } },
    { name: "", settings: { critic_lr: 10 } },
  ],
};
const FLAGS =
  "sweep --preset fast --steps 600 --set score_every=100 --seeds 3 --variant tau=1 --variant critic_lr=10";
const query = (plan) => new URLSearchParams({ plan: JSON.stringify(plan) }).toString();
const done = (page) => expect(page.locator("#experiment-state")).toContainText("runs done");

for (const workers of [1, 3]) {
  test(`${workers} worker(s) give the command line's numbers, though some runs diverge`, async ({ open }) => {
    const page = await open(query(PLAN), (page) =>
      page.addInitScript(
        (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
        workers,
      ),
    );
    await done(page);
    expect(String(await download(page, "Table CSV"))).toBe(`\ufeff${cli(`${FLAGS} --format csv`)}`);
    expect(String(await download(page, "Bands CSV"))).toBe(`\ufeff${cli(`${FLAGS} --format curves`)}`);
    await expect(page.locator("#summary tbody tr").last()).toContainText(/never.*3 of 3.*3 diverged/);
  });
}

test("an experiment is designed, linked, pictured and put on the stage", async ({ open }) => {
  const page = await open("paused=1&open=experiments");
  await page.getByText("Design your own").click();
  await page.getByLabel("Starting from").selectOption("fast");
  await page.getByLabel("Steps", { exact: true }).fill("300");
  await page.getByLabel("Runs each").fill("2");
  await page.locator("#variants").getByLabel("Name").first().fill("=<i>mine</i>");
  await page.getByLabel("What differs").first().fill("tau=7");
  await button(page, "Run the experiment").click();
  await expect(page.getByRole("alert")).toContainText("=<i>mine</i>: tau must be");
  await page.getByLabel("What differs").first().fill("tau=0.5");
  await button(page, "Run the experiment").click();
  await done(page);
  await expect(page.locator("#summary tbody th").first()).toContainText("=<i>mine</i>tau=0.5");
  const table = String(await download(page, "Table CSV"));
  expect(table).toMatch(/^'=<i>mine<\/i>,/m);
  const png = await download(page, "Chart PNG");
  expect(png.subarray(1, 4).toString()).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThanOrEqual(1600);

  await page.getByLabel("One run").selectOption("2");
  await button(page, "Put it on the stage").click();
  expect(
    weightsOf(await downloadJson(page)) ===
      weightsOf(trainedByCli("--preset fast --steps 300 --seed 2 --set tau=0.5")),
  ).toBe(true);

  await button(page, "Copy the experiment’s link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  for (const name of ["Delete", "Delete for good?"]) await button(page.locator("#kept"), name).click();
  await expect(page.locator("#results")).toBeHidden();
  const linked = await open(link);
  await done(linked);
  expect(String(await download(linked, "Table CSV"))).toBe(table);
});

test("a ready-made experiment lists what differs, and can be cancelled", async ({ open }) => {
  const page = await open("experiment=td3");
  await expect(page.locator("#summary")).toContainText("twin_critics=true");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  await expect(page.locator("#experiment-state")).toContainText("Stopped at");
  // Only the page's own, which measures, is left.
  await expect.poll(() => page.workers().length).toBe(1);

  await page.evaluate(() => {
    window.written = [];
    OffscreenCanvasRenderingContext2D.prototype.fillText = (text) => window.written.push(text);
  });
  await download(page, "Chart PNG");
  expect((await page.evaluate(() => window.written)).join("\n")).toMatch(
    /^Stopped at.*TD3 \(\d+ seeds? finished/ms,
  );

  await button(page, "Copy the experiment’s link").click();
  const linked = await open(await page.evaluate(() => navigator.clipboard.readText()));
  for (const id of ["#question", "#shared-settings"])
    await expect(linked.locator(id)).toHaveText(await page.locator(id).textContent());
  await expect(linked.locator("#play")).toHaveText("Play");
});

test("a design and its results outlast another experiment and a reload", async ({ open }) => {
  const page = await open(`${query(PLAN)}&open=experiments`);
  await done(page);
  const table = await page.locator("#summary").textContent();
  await page.getByText("Design your own").click();
  await page.getByLabel("What differs").first().fill("tau=0.25 half typ");
  await page.locator("#ready-made button").first().click();
  await button(page, "Cancel").click();
  await page.reload();
  await expect(page.getByLabel("What differs").first()).toHaveValue("tau=0.25 half typ");
  const option = page.locator("#kept-experiments option", { hasText: "tau=1 / critic_lr=10" });
  await page.getByLabel("Kept results").selectOption(await option.getAttribute("value"));
  await expect(page.locator("#summary")).toHaveText(table);
  await button(page, "Put it on the stage").click();
  await expect(page.locator("#story")).toContainText("From the experiment: tau=1");

  await page.getByText("Design your own").click();
  await button(page, "Replace with the design above").click();
  await expect(page.getByLabel("What differs").first()).toHaveValue("tau=1");
});

test("an experiment carries on in a hidden tab", async ({ open }) => {
  const page = await open("paused=1&open=experiments");
  await spy(page, "Experiment.report");
  await page.locator("#plan-steps").evaluate((input) => Object.assign(input, { value: "1200" }));
  await hide(page);
  await page.locator("#plan").dispatchEvent("submit");
  // Twelve runs, and then only the measuring worker and the hidden tab's metronome are left.
  await expect.poll(() => page.evaluate(() => window.calls.report)).toBeGreaterThanOrEqual(12);
  await expect.poll(() => page.workers().length).toBe(2);
  await page.evaluate(() => window.reveal());
  await done(page);
});

test("an experiment plots another measure, and compares seed by seed", async ({ open }) => {
  const variants = [{ name: "usual" }, { name: "frozen", settings: { actor_lr: 0 } }];
  const page = await open(
    query({ settings: { preset: "fast", steps: 300, score_every: 100 }, seeds: 6, variants }),
  );
  await done(page);
  await expect(page.locator("#verdict")).toContainText(/“frozen” against “usual”.*At the end: lower −\d+/);
  await page.getByLabel("Measure").selectOption("overestimation");
  await expect(page.locator("#band-name")).toContainText("overestimation");
  const flags =
    "--preset fast --steps 300 --set score_every=100 --seeds 6 --variant actor_lr=0.003 --variant actor_lr=0";
  const figures = (table) =>
    table
      .trim()
      .split("\n")
      .map((row) => row.split(",").slice(-4).join());
  expect(figures(String(await download(page, "Bands CSV")))).toEqual(
    figures(cli(`sweep ${flags} --measure overestimation --format curves`)),
  );
});
