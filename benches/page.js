// How much of the engine's speed reaches the visitor, and how smooth the page is meanwhile.

import { inChromium, quantile, runParts, table } from "./harness.js";
import { watchPage } from "./watch-page.js";

/** @import { Page } from "@playwright/test" */
/** @import { Watch } from "./watch-page.js" */
/** @typedef {(query: string, slowdown?: number) => Promise<Page>} Open */

const SEED = 1001;
const RUNGS = ["arm-anywhere", "push", "pick-place", "throw"];
const TABS = ["agent", "critic", "update", "settings", "experiments"];

/** Waits for a moment of the run, closes the page, and gives what was seen. @type {(page: Page, moment: string) => Promise<Watch>} */
async function until(page, moment) {
  await page.waitForFunction(moment, undefined, { polling: 500 });
  const watch = await page.evaluate("watch");
  await page.close();
  return /** @type {Watch} */ (watch);
}

/** @param {Watch} watch */
const framesASecond = ({ gaps }) => (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);

/** @param {Open} open */
async function turbo(open) {
  const row = table(
    "Turbo, from the first step to the last.",
    ...["Run", "Seconds", "Over the bare module", "Frames a second", "Last step to final score, s"],
  );
  for (const [task, preset, steps] of /** @type {const} */ ([
    ["arm-anywhere", "textbook", 60_000],
    ["arm-anywhere", "fast", 20_000],
    ["throw", "fast", 40_000],
  ])) {
    const bare = await open("paused=1&embed=1");
    const bareMs = await bare.evaluate(
      async ({ path, settings, steps }) => (await import(path)).trainingTime(settings, steps),
      { path: "/benches/in-browser.js", settings: { task, preset, seed: SEED }, steps },
    );
    await bare.close();
    const page = await open(`task=${task}&preset=${preset}&steps=${steps}&pace=turbo`);
    const watch = await until(page, "watch.scoredAt");
    const ms = watch.lastStepAt - watch.firstStepAt;
    const lag = (watch.scoredAt - watch.lastStepAt) / 1000;
    const ratio = `${(ms / bareMs).toFixed(2)}×`;
    row(`\`${task}\`, \`${preset}\``, ms / 1000, ratio, framesASecond(watch), lag.toFixed(2));
  }
}

/** @param {Open} open */
async function ladder(open) {
  const row = table(
    "Watch, from opening the page to the goal.",
    ...["Task", "First frame, ms", "Seconds", "Frames a second", "Throttled 4×: frames a second"],
  );
  for (const task of RUNGS) {
    const watch = await until(await open(`task=${task}`), "watch.learnedAt");
    const slowed = await until(await open(`task=${task}`, 4), "performance.now() > 8000");
    row(
      `\`${task}\``,
      watch.firstFrameAt,
      watch.learnedAt / 1000,
      framesASecond(watch),
      framesASecond(slowed),
    );
  }
}

/** @param {Open} open */
async function tabs(open) {
  const row = table(
    "Eight seconds of `throw` at Watch.",
    "Tab",
    "Frames a second",
    "99% of frames within, ms",
  );
  for (const tab of TABS) {
    const page = await open("task=throw&open=timeline");
    await page.click(`#tab-${tab}`);
    const watch = await until(page, "performance.now() > 8000");
    row(tab, framesASecond(watch), quantile(watch.gaps, 0.99));
  }
}

/** @param {Open} open */
async function extremes(open) {
  const row = table("At rest, at full size, and at the limits.", "What", "Measured");
  const paused = await open("paused=1");
  const devtools = await paused.context().newCDPSession(paused);
  await devtools.send("Performance.enable");
  const busySeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? 0;
  await paused.waitForTimeout(4000);
  const before = await busySeconds();
  await paused.waitForTimeout(5000);
  row("Share of a core that a paused page uses", `${(20 * ((await busySeconds()) - before)).toFixed(1)}%`);
  await paused.close();

  // The largest preset, with its replay and timeline full. A change of settings saves the run.
  const full = await open("task=throw&warmup_steps=99000&steps=200000&pace=turbo&open=settings");
  await full.waitForFunction(() =>
    /at step 10\d,/.test(document.getElementById("score-basis")?.textContent ?? ""),
  );
  await full.evaluate("watch.gaps.length = 0");
  for (let save = 0; save < 4; save++) {
    await full.locator("#settings input[type=range]").first().press("ArrowLeft");
    await full.waitForTimeout(2000);
  }
  row(
    "Longest frame over four saves of a full `throw` run",
    `${Math.max(...(await until(full, "true")).gaps).toFixed(0)} ms`,
  );

  const page = await open("hidden=765,765&batch_size=268&twin_critics=true&warmup_steps=0&pace=turbo");
  await page.waitForTimeout(3000);
  const box = await page.locator("#play").boundingBox();
  const began = performance.now();
  await page.mouse.click((box?.x ?? 0) + 9, (box?.y ?? 0) + 9);
  await page.waitForFunction(() => document.getElementById("play")?.textContent === "Play");
  row("Pause answers, under the largest update allowed", `${(performance.now() - began).toFixed(0)} ms`);
  await page.close();
}

await inChromium(async (openPath) => {
  /** @type {Open} */
  const open = (query, rate = 1) =>
    openPath(`dist/?seed=${SEED}&${query}`, async (page) => {
      await page.addInitScript(watchPage);
      await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
    });
  await runParts([turbo, ladder, tabs, extremes], open);
});
