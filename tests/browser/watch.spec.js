import { readFileSync } from "node:fs";
import {
  button,
  cli,
  download,
  downloadJson,
  enter,
  expect,
  finished,
  frames,
  hide,
  latest,
  load,
  show,
  spy,
  steps,
  tap,
  test,
  trainedByCli,
  weightsOf,
} from "./fixtures.js";

const TENSORFLOW = "tests/data/tensorflow-policy.json";

test("the page learns on its own, and a fresh page acts identically on the download", async ({ open }) => {
  const page = await open("", (page) =>
    page.addInitScript(() => {
      const original = requestAnimationFrame;
      window.framesCallingBoth = 0;
      window.requestAnimationFrame = (callback) =>
        original((now) => {
          const before = { ...window.calls };
          callback(now);
          if (["step_train", "step_eval"].every((name) => window.calls?.[name] > before[name]))
            window.framesCallingBoth += 1;
        });
    }),
  );
  await spy(page, "Trainer.step_train", "Trainer.step_eval");
  const seed = await page.getByLabel("Seed", { exact: true }).inputValue();
  await expect(page.getByTestId("success-rate")).toHaveText(/^(9[5-9]|100)%/, { timeout: 150_000 });
  expect(await page.evaluate(() => window.framesCallingBoth)).toBeGreaterThan(50);

  await button(page, "Pause").click();
  await expect(page.locator("#score-basis")).toContainText("1,000 episodes");
  const file = await download(page);
  const { training, evaluation } = JSON.parse(file);
  expect(
    weightsOf(JSON.parse(file)) === weightsOf(trainedByCli(`--seed ${seed} --steps ${training.steps}`)),
  ).toBe(true);

  await show(page, "timeline");
  const fresh = await open("open=timeline");
  await load(fresh, file);
  await expect(fresh.locator("#score-basis")).toContainText("1,000 episodes");
  await expect(page.locator("#figures")).toContainText("Resting error");
  for (const id of ["#score", "#figures"])
    await expect(fresh.locator(id)).toHaveText(await page.locator(id).textContent());
  expect((await downloadJson(fresh)).evaluation).toEqual(evaluation);
  const [live, loaded] = await fresh.evaluate(async (text) => {
    const { Player, Trainer } = await import("./ddpg-arm.js");
    const { settings, steps } = JSON.parse(text).training;
    const trainer = new Trainer(JSON.stringify(settings));
    trainer.step_train(steps);
    return [trainer, new Player(text)].map((actor) =>
      Array.from({ length: 400 }, () => actor.step_eval(1).action),
    );
  }, file.toString());
  expect(loaded).toEqual(live);
});

test("neither the pace nor a visitor's meddling alters training", async ({ open }) => {
  const page = await open("seed=8&steps=2500&open=critic&open=timeline&open=settings");
  await tap(page, [-0.4, 0.5]);
  for (const id of ["settings", "agent"]) await show(page, id);
  await button(page, "Shove").click();
  for (const pace of ["Slow", "Turbo"]) await page.getByLabel(pace, { exact: true }).check();
  await finished(page);
  expect(weightsOf(await downloadJson(page)) === weightsOf(trainedByCli("--seed 8 --steps 2500"))).toBe(true);

  await spy(page, "Trainer.step_eval");
  await frames(page, 2);
  const before = await latest(page, "step_eval");
  await expect.poll(async () => (await latest(page, "step_eval")).step).not.toBe(before.step);
  await button(page, "Train more").click();
  await expect.poll(() => steps(page)).toBeGreaterThan(2500);
});

for (const deviceScaleFactor of [1, 1.25, 2, 3]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });
    test("the canvas is sharp, and the block is drawn under the pointer", async ({ open }) => {
      const page = await open("seed=1&steps=0&actor_bias=-1");
      const box = await page.locator("#stage").boundingBox();
      const aim = { x: 0.36 * box.width, y: 0.8 * box.height };
      await page.mouse.click(box.x + aim.x, box.y + aim.y);
      await frames(page, 3);
      const [width, x, y] = await page.locator("#stage").evaluate((canvas) => {
        const pixels = new Uint32Array(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        const orange = [...pixels.keys()].filter((index) => pixels[index] === 0xff3aa2ff);
        const middle = (read) =>
          orange.reduce((sum, index) => sum + read(index) + 0.5, 0) / orange.length / devicePixelRatio;
        return [
          canvas.width,
          middle((index) => index % canvas.width),
          middle((index) => Math.floor(index / canvas.width)),
        ];
      });
      expect(Math.abs(width - box.width * deviceScaleFactor)).toBeLessThanOrEqual(0.6);
      expect(Math.hypot(x - aim.x, y - aim.y)).toBeLessThan(1.5);
    });
  });
}

test("the arm chases a block moved by keyboard, even when paused, and awkward blocks are named", async ({
  open,
}) => {
  const page = await open("task=arm-hard&preset=fast&seed=1&steps=3000&pace=turbo");
  await finished(page);
  await spy(page, "Trainer.step_eval");
  await button(page, "Pause").click();
  const stage = page.locator("#stage");
  await tap(page, [0.5, 0.6]);
  await expect(page.locator("#caveat")).toHaveText("It never practises with a goal here.");
  const [x] = (await latest(page, "step_eval")).point;
  for (const _ of [1, 2, 3]) await stage.press("ArrowLeft");
  await expect.poll(async () => (await latest(page, "step_eval")).success).toBe(true);
  expect((await latest(page, "step_eval")).point[0]).toBeCloseTo(x - 0.18, 3);
  await tap(page, [-0.96, 0.4]);
  await expect(page.locator("#caveat")).toHaveText("That is out of its reach.");
  await stage.press("Escape");
  await expect(page.locator("#caveat")).toBeHidden();
});

test("choosing tutorial keeps the task, and fast is labelled", async ({ open }) => {
  const page = await open("open=timeline");
  await expect(page.locator("#method")).toContainText("Plain DDPG");
  await page.locator("#preset").selectOption("fast");
  await expect(page.locator("#method")).toContainText(/DDPG with hindsight goals.*symmetry/);
  await page.locator("#preset").selectOption("tutorial");
  await expect(page.locator("#task")).toHaveValue("arm-anywhere");
  await expect(page.locator("#log tr").first()).toContainText("no");
  await enter(page.locator("#seed"), "-3");
  await expect(page.getByRole("alert")).toContainText("seed must be a whole number from 0 to 4294967295");
});

test("a dropped file is scored as the command line scores it, and the run waits untouched", async ({
  open,
}) => {
  const page = await open("preset=fast&seed=2&steps=300&pace=turbo&open=critic&open=timeline");
  await finished(page);
  const before = weightsOf(await downloadJson(page));
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<img src=x>.json"));
      return transfer;
    },
    readFileSync(TENSORFLOW, "utf8"),
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await expect(page.locator("#story")).toContainText("Playing <img src=x>.json");
  await expect(page.locator("#no-critic")).toBeVisible();
  for (const task of ["arm-hard", "arm-anywhere"]) {
    await page.getByLabel("Score on").selectOption(task);
    await expect(page.locator("#figures")).toContainText("Resting error");
    expect((await downloadJson(page)).evaluation).toEqual(
      JSON.parse(cli(`eval ${TENSORFLOW} --task ${task} --json`)),
    );
  }
  await button(page, "Back to training").click();
  expect(weightsOf(await downloadJson(page)) === before).toBe(true);
});

test("a bad file gets a message and changes nothing; a UTF-16 one loads", async ({ open }) => {
  const page = await open("preset=fast&seed=2&steps=100&pace=turbo");
  await finished(page);
  const file = await download(page);
  for (const [content, cause] of [
    [Buffer.alloc(0), "the file is empty"],
    [file.subarray(0, 5000), "the file is cut off"],
    [{ ...JSON.parse(file), task: { name: "<b>x</b>" } }, 'not "<b>x</b>"'],
  ]) {
    await load(page, content);
    await expect(page.getByRole("alert")).toContainText(cause);
    await finished(page);
  }
  await load(page, Buffer.from(`\ufeff${file}`, "utf16le"));
  await expect(page.locator("#story")).toContainText("Playing weights.json");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("foreign keys never stop a link, and a mangled setting is named", async ({ open }) => {
  const page = await open("seed=77&utm_source=x&fbclid=y&release=0.0.1");
  await expect(page.locator("#seed")).toHaveValue("77");
  await expect(page.getByRole("alert")).toBeEmpty();
  await expect(page.locator("#notice")).toContainText("results may differ");
  await expect((await open("seed=77&gamma=0.9)")).getByRole("alert")).toContainText(
    "gamma must be a number from 0 to 0.9999",
  );
});

test("Turbo carries on in a hidden tab, and Watch resumes without a lurch", async ({ open }) => {
  const turbo = await open("seed=1&steps=6000&pace=turbo&paused=1");
  await spy(turbo, "Trainer.step_train");
  await hide(turbo);
  await turbo.locator("#play").dispatchEvent("click");
  await expect.poll(async () => (await latest(turbo, "step_train"))?.steps).toBe(6000);

  const watch = await open("seed=1&watch_speed=100");
  await spy(watch, "Trainer.step_train", "Trainer.step_eval");
  await frames(watch, 5);
  await hide(watch);
  await watch.waitForTimeout(2000);
  const jumps = await watch.evaluate(async () => {
    const read = () => [window.latest.step_train.steps, window.latest.step_eval.step];
    const before = read();
    window.reveal();
    await new Promise(requestAnimationFrame);
    return read().map((count, index) => count - before[index]);
  });
  expect(jumps[0]).toBeLessThanOrEqual(11);
  expect(jumps[1]).toBeLessThanOrEqual(4);
});

test("the final verdict follows the score on show, not the curve's last point", async ({ open }) => {
  const page = await open("seed=1&steps=8000&pace=turbo&open=class");
  await expect(page.locator("#score-basis")).toContainText("1,000 episodes");
  const lastPoint = String(await download(page, "Download curves as CSV"))
    .trim()
    .split("\n")
    .at(-1);
  expect(Number(lastPoint.split(",")[2])).toBeLessThan(0.95);
  await expect(page.locator("#story")).toContainText("It has learned");
});

test("a paused page dozes, and a touch wakes it", async ({ open }) => {
  const page = await open("paused=1");
  await spy(page, "Trainer.step_eval");
  const framesOfItsOwn = async () => {
    const before = await page.evaluate("calls.step_eval");
    await frames(page, 20);
    return (await page.evaluate("calls.step_eval")) - before;
  };
  await expect.poll(framesOfItsOwn).toBeLessThan(5);
  await button(page, "Play").click();
  expect(await framesOfItsOwn()).toBeGreaterThan(15);
});

test("scores and maps come from the worker, and the curve is the command line's", async ({ open }) => {
  const page = await open("preset=fast&seed=4&steps=600&effort_cost=0.1&pace=turbo&paused=1&open=class");
  await spy(page, "Trainer.score_slice", "Player.score_slice", "Stage.map_slice", "Stage.set_map_shares");
  await button(page, "Play").click();
  await finished(page);
  const path = test.info().outputPath("curve.csv");
  trainedByCli(`--preset fast --seed 4 --steps 600 --set effort_cost=0.1 --curve ${path}`);
  await expect
    .poll(async () => String(await download(page, "Download curves as CSV")).trim())
    .toBe(readFileSync(path, "utf8").trim());
  await expect.poll(() => page.evaluate("calls.set_map_shares")).toBeGreaterThan(0);
  expect(await page.evaluate("calls.score_slice + calls.map_slice")).toBe(0);
});
