import { readFileSync } from "node:fs";
import {
  button,
  downloadJson,
  enter,
  expect,
  finished,
  frames,
  nameRun,
  saved,
  show,
  test,
  trainedByCli,
  weightsOf,
} from "./fixtures.js";

const names = (page) =>
  saved(page)
    .getByRole("textbox")
    .evaluateAll((boxes) => boxes.map((box) => box.value));

async function remove(row) {
  for (const name of ["Delete", "Delete for good?"]) await button(row, name).click();
}

/** Waits until the run in training has been saved again. */
async function savedAgain(page) {
  const facts = saved(page).first().locator("p");
  await expect(facts).not.toHaveText(await facts.textContent());
}

test("runs stored by release 0.1.0 open whole, and resume into the same run", async ({ open }) => {
  const stored = JSON.parse(readFileSync("tests/data/indexeddb-v1.json", "utf8"));
  const page = await open("paused=1&pace=turbo");
  await page.evaluate(({ version, entries, checkpoints }) => {
    const opening = indexedDB.open("ddpg-arm", version);
    opening.onupgradeneeded = () => {
      const list = opening.result.createObjectStore("entries", { keyPath: "id" });
      const files = opening.result.createObjectStore("checkpoints");
      for (const entry of entries) {
        list.put(entry);
        files.put(new TextEncoder().encode(checkpoints[entry.id]).buffer, entry.id);
      }
    };
    return new Promise((done) => opening.addEventListener("success", () => done()));
  }, stored);
  await show(page, "runs");
  await expect.poll(() => names(page)).toEqual(["", "臂 one"]);

  const small = "hidden=4 batch_size=4 warmup_steps=10 episode_steps=20 steps=80 changes=20:gamma:0.5";
  for (const [task, own] of [
    ["servo-arm", "links=120,90 seed=7"],
    ["pendulum", "twin_critics=true actor_delay=2 seed=8"],
  ]) {
    const row = saved(page).filter({ hasText: task });
    const entry = stored.entries.find((entry) => entry.task === task);
    const { settings } = JSON.parse(stored.checkpoints[entry.id]);
    expect(await downloadJson(row, "Download")).toMatchObject({ name: entry.name, settings });
    await button(row, "Resume").click();
    await expect(row).toContainText("80 steps");
    // The stored values stand in for presets that have since been retuned.
    const kept = Object.entries(settings).filter(([key]) => key !== "changes");
    const pairs = [...kept.map(([key, value]) => `${key}=${value}`), ...`${small} ${own}`.split(" ")];
    const flags = Object.values(
      Object.fromEntries(pairs.map((pair) => [pair.split("=")[0], `--set ${pair}`])),
    );
    expect(weightsOf(await downloadJson(page)) === weightsOf(trainedByCli(flags.join(" ")))).toBe(true);
  }
  await expect(saved(page)).toHaveCount(2);
});

test("a name is saved as it is typed", async ({ open }) => {
  const page = await open("seed=1&paused=1&open=runs");
  await page.getByLabel("Name of this run").pressSequentially("no enter ");
  await expect.poll(() => names(page)).toEqual(["no enter"]);
  await expect(page.getByLabel("Name of this run")).toHaveValue("no enter ");
  await page.reload();
  await saved(page).getByRole("textbox").press("End");
  await page.keyboard.type(" here");
  const other = await open("paused=1&open=runs");
  await expect.poll(() => names(other)).toEqual(["no enter here"]);
});

test("a finished run is saved before it is dropped, and only once", async ({ open }) => {
  const page = await open("preset=fast&seed=3&steps=200&pace=turbo&open=runs&open=settings");
  await finished(page);
  const good = weightsOf(await downloadJson(page));
  for (const seed of ["3", "4", "5"]) {
    await page.locator("#seed").fill(seed);
    await (seed === "3" ? button(page, "Restart").click() : page.keyboard.press("Enter"));
    await expect(saved(page).filter({ hasText: `seed ${seed}` })).toContainText("200 steps");
  }
  await expect(saved(page)).toHaveCount(3);
  await button(saved(page).last(), "Resume").click();
  await expect(page.locator("#seed")).toHaveValue("3");
  expect(weightsOf(await downloadJson(page)) === good).toBe(true);
});

test("Delete takes two separate clicks", async ({ open }) => {
  const page = await open("paused=1&open=runs");
  await nameRun(page, "precious");
  await button(saved(page), "Delete").dblclick();
  await expect(button(saved(page), "Delete for good?")).toBeVisible();
  expect((await downloadJson(saved(page), "Download")).name).toBe("precious");
  await remove(saved(page));
  await expect(saved(page)).toHaveCount(0);
});

test("a tab that trains follows another's renaming and deleting", async ({ open }) => {
  const training = await open("watch_speed=5&open=runs");
  await nameRun(training, "first");
  const other = await open("paused=1&open=runs");
  await enter(saved(other).getByRole("textbox"), "second");
  await expect(training.locator("#run-name")).toHaveValue("second");
  await savedAgain(other);
  expect([await names(training), await names(other)]).toEqual([["second"], ["second"]]);

  await remove(saved(other));
  await expect(saved(training)).toHaveCount(0);
  await expect(training.locator("#notice")).toContainText("deleted elsewhere");
  await button(training, "Restart").click();
  await nameRun(training, "third");
  await expect.poll(() => names(other)).toEqual(["third"]);
});

test("Resume gives the run as its row describes it, whichever tab took it there", async ({ open }) => {
  const first = await open("preset=fast&steps=300&paused=1&open=runs");
  await nameRun(first, "shared");
  const second = await open("pace=turbo&paused=1&open=runs");
  await button(saved(second), "Resume").click();
  for (const page of [second, first]) await expect(saved(page)).toContainText("300 steps");
  await button(saved(first), "Resume").click();
  await expect(first.locator("#story")).toContainText("Training ended after 300 steps", { timeout: 5000 });
  await expect(saved(first)).toHaveCount(1);
});

test("two tabs that alter one run do not overwrite each other", async ({ open }) => {
  const first = await open("paused=1&open=runs&open=settings");
  await nameRun(first, "shared");
  const second = await open("paused=1&pace=slow&open=runs&open=settings");
  await button(saved(second), "Resume").click();
  await expect(second.locator("#run-name")).toHaveValue("shared");
  for (const page of [first, second]) await show(page, "settings");
  await enter(first.getByLabel("gamma", { exact: true }), "0.1");
  await enter(second.getByLabel("gamma", { exact: true }), "0.2");
  await show(first, "runs");
  await expect(saved(first)).toHaveCount(2);
  const gamma = async (row) => (await downloadJson(row, "Download")).settings.changes[0]?.value;
  await expect
    .poll(async () => [await gamma(saved(first).first()), await gamma(saved(first).last())].sort())
    .toEqual([0.1, 0.2]);
});

test("the warning stays while storage is full, and what waited is saved once it is not", async ({ open }) => {
  const page = await open("seed=12&paused=1&open=runs");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put });
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("refused", "QuotaExceededError");
    };
  });
  for (const name of ["once", "twice"]) {
    await enter(page.getByLabel("Name of this run"), name);
    await frames(page, 10);
    await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
  }
  await button(page, "Restart").click();
  await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
  await page.evaluate(() => void window.makeRoom());
  await expect.poll(() => names(page)).toEqual(["twice"]);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a lesson's link saves nothing and asks nothing; the note follows what the browser promises", async ({
  open,
}) => {
  const page = await open("seed=1&noise=0&steps=200&pace=turbo&open=runs", (page) =>
    page.addInitScript(() => {
      window.asked = 0;
      navigator.storage.persist = async () => window.asked++ < 0;
      navigator.storage.persisted = async () => Boolean(sessionStorage.promised);
    }),
  );
  await expect(page.locator("#score-basis")).toContainText("1,000 episodes");
  await page.reload();
  await expect(page.locator("#score-basis")).toContainText("1,000 episodes");
  await expect(page.locator("#storage-note")).toHaveText("Nothing is saved yet.");
  expect(await page.evaluate(() => window.asked)).toBe(0);

  await nameRun(page, "mine");
  await expect(page.locator("#storage-note")).toContainText(/private window.*Safari after seven days/);
  expect(await page.evaluate(() => window.asked)).toBe(1);
  await page.evaluate(() => sessionStorage.setItem("promised", "yes"));
  await page.reload();
  await expect(page.locator("#storage-note")).toContainText("has promised");
});

test("the export panel, the saved rows and the files' names say which arm", async ({ open }) => {
  const page = await open("task=servo-arm&links=120,90&seed=2&paused=1&open=settings&open=runs&open=export");
  await show(page, "other-settings");
  await page.locator("summary", { hasText: "This task" }).click();
  await enter(page.getByLabel("links", { exact: true }), "70,70");
  await show(page, "runs");
  await nameRun(page, "desk");
  for (const part of [saved(page), page.locator("#export")]) await expect(part).toContainText("120 + 90 mm");
  for (const name of ["Export C header", "Export ONNX", "Download weights", "Download checkpoint"]) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    expect(file.suggestedFilename()).toContain("servo-arm-120x90mm-seed2-step0.");
  }
});

test("a run of many pieces is saved whole, and deleting it leaves none", async ({ open }) => {
  const page = await open("seed=1&steps=40100&warmup_steps=40000&score_every=20000&pace=turbo&open=runs");
  await finished(page);
  const weights = weightsOf(await downloadJson(page));
  await nameRun(page, "large");
  const pieces = (tab) =>
    tab.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("ddpg-arm"));
      return done(database.transaction("checkpoints").objectStore("checkpoints").count());
    });
  expect(await pieces(page)).toBeGreaterThan(3);
  const other = await open("paused=1&open=runs");
  await button(other, "Resume").click();
  await finished(other);
  expect(weightsOf(await downloadJson(other)) === weights).toBe(true);
  await remove(saved(other));
  await expect.poll(() => pieces(other)).toBe(0);
});
