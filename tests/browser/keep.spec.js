import { readFileSync, writeFileSync } from "node:fs";
import {
  button,
  cli,
  download,
  downloadJson,
  enter,
  expect,
  finished,
  load,
  nameRun,
  saved,
  show,
  steps,
  test,
  trainedByCli,
  weightsOf,
} from "./fixtures.js";

test("a run goes from page to command line and back, and ends like an unbroken one", async ({ open }) => {
  const page = await open("task=servo-arm&seed=9&noise_kind=ou&steps=437&pace=turbo&open=runs");
  await finished(page);
  const path = test.info().outputPath("run.json");
  writeFileSync(path, await download(page, "Download checkpoint"));
  cli(`train --resume ${path} --steps 811 --checkpoint ${path} --out ${test.info().outputPath("half.json")}`);
  const checkpoint = JSON.parse(readFileSync(path));
  checkpoint.settings.steps = 1200;

  const fresh = await open("pace=turbo");
  await load(fresh, checkpoint);
  await expect(fresh.locator("#story")).toContainText("Training ended after 1,200 steps");
  const unbroken = trainedByCli("--task servo-arm --seed 9 --set noise_kind=ou --steps 1200");
  expect(weightsOf(await downloadJson(fresh)) === weightsOf(unbroken)).toBe(true);
});

test("named and altered runs are saved, listed, resumed, renamed and deleted", async ({ open }) => {
  const first = await open("seed=21&steps=200&pace=turbo&open=runs");
  await finished(first);
  await expect(first.locator("#storage-note")).toHaveText("Nothing is saved yet.");
  await nameRun(first, "<b>mine</b>");
  await first.close();

  const page = await open("paused=1&open=settings");
  await enter(page.getByLabel("gamma", { exact: true }), "0.5");
  await show(page, "runs");
  await expect(saved(page)).toHaveCount(2);
  await expect(page.locator("#story")).toContainText("Paused after 0 steps");
  await enter(saved(page).last().getByRole("textbox"), "renamed");
  expect(await downloadJson(saved(page).last(), "Download")).toMatchObject({
    name: "renamed",
    progress: { step: 200 },
  });
  await button(saved(page).last(), "Resume").click();
  await expect(page.locator("#story")).toContainText("Training ended after 200 steps");
  await expect(page.locator("#seed")).toHaveValue("21");
  for (const name of ["Delete", "Delete for good?"]) await button(saved(page).first(), name).click();
  await expect(saved(page)).toHaveCount(1);
});

test("a run that trains for over a minute is saved unasked", async ({ open }) => {
  const page = await open("pace=slow&open=runs", (page) =>
    page.addInitScript(() => {
      const original = requestAnimationFrame;
      let now = 0;
      window.requestAnimationFrame = (callback) =>
        original(() => {
          now += 100;
          callback(now);
        });
    }),
  );
  await expect(saved(page)).toHaveCount(1, { timeout: 120_000 });
  expect(await steps(page)).toBeGreaterThanOrEqual(60);
});

test("a tab killed in the middle of a save leaves the previous save whole", async ({ open }) => {
  const page = await open("seed=3&steps=120&pace=turbo&open=runs");
  await finished(page);
  await nameRun(page, "safe");
  // The new checkpoint is written, and the tab hangs before the entry that goes with it.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name !== "entries") return put.apply(this, args);
      console.log("half way");
      for (;;);
    };
  });
  await Promise.all([page.waitForEvent("console"), button(page, "Train more").click()]);
  await page.close();

  const next = await open("paused=1&open=runs");
  expect(await downloadJson(saved(next), "Download")).toMatchObject({
    name: "safe",
    progress: { step: 120 },
  });
});

for (const [state, method] of [
  ["full", "IDBObjectStore.put"],
  ["blocked", "IDBFactory.open"],
]) {
  test(`${state} storage is reported, and training goes on`, async ({ open }) => {
    const page = await open("open=runs", (page) =>
      page.addInitScript(([type, name]) => {
        window[type].prototype[name] = () => {
          throw new DOMException("refused", "QuotaExceededError");
        };
      }, method.split(".")),
    );
    await enter(page.getByLabel("Name of this run"), "mine");
    await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
    const before = await steps(page);
    await expect.poll(() => steps(page)).toBeGreaterThan(before + 100);
  });
}

test("the page exports and scores as the command line does, and offers a servo arm", async ({ open }) => {
  const page = await open("preset=fast&seed=2&steps=400&pace=turbo&open=export");
  await finished(page);
  trainedByCli("--preset fast --seed 2 --steps 400");
  const policy = test.info().outputPath("cli.json");
  for (const [name, format] of [
    ["Export ONNX", "onnx"],
    ["Export C header", "c"],
  ]) {
    const out = test.info().outputPath(`exported.${format}`);
    cli(`export ${policy} --to ${format} --out ${out}`);
    expect((await download(page, name)).equals(readFileSync(out))).toBe(true);
  }
  await page.getByLabel("action_delay").fill("2");
  await button(page, "Score under these conditions").click();
  const { success_rate } = JSON.parse(cli(`eval ${policy} --set action_delay=2 --json`));
  await expect(page.locator("#harsh-score")).toContainText(`${(100 * success_rate).toFixed(1)}%`);

  await expect(page.locator("#servo-warning")).toContainText("will not drive servos");
  await button(page, "Train a servo arm").click();
  await expect(page.locator("#task")).toHaveValue("servo-arm");
  await expect(page.getByLabel("length_error")).toBeVisible();
});

test("leaving the page keeps a named run's latest steps", async ({ open, site }) => {
  const page = await open("seed=3&open=runs");
  await nameRun(page, "leaving");
  const named = await steps(page);
  await expect.poll(() => steps(page), { intervals: [50] }).toBeGreaterThan(named + 300);
  const before = await steps(page);
  // As on any real network, the next page takes a moment to arrive.
  await page.route("**/?paused*", (route) => setTimeout(() => route.continue(), 1000));
  await page.goto(`${site}?paused=1&open=runs`);
  expect((await downloadJson(saved(page), "Download")).progress.step).toBeGreaterThanOrEqual(before);
});

test("runs that are only passed through do not displace a trained one", async ({ open }) => {
  const page = await open("seed=3&steps=300&pace=turbo&open=settings");
  await finished(page);
  await page.locator("#task").selectOption("servo-arm");
  await page.locator("#preset").selectOption("textbook");
  await button(page, "Go back to the previous run").click();
  await expect(page.locator("#story")).toContainText("Training ended after 300 steps");
});

test("the page hands out the documented NumPy lines and the Arduino sketch", async ({ open }) => {
  const page = await open("paused=1&open=export");
  for (const [name, source] of [
    ["NumPy", "examples/run_policy.py"],
    ["Arduino", "examples/servo_arm/servo_arm.ino"],
  ]) {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name }).click(),
    ]);
    const text = readFileSync(await file.path(), "utf8");
    expect(text).toMatch(/def act\(|void loop\(/);
    expect(text).toBe(readFileSync(source, "utf8"));
  }
  const lines = readFileSync("examples/run_policy.py", "utf8");
  expect(readFileSync("docs/export.md", "utf8")).toContain(`\`\`\`python\n${lines}\`\`\``);
});
