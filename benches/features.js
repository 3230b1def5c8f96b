// Each feature through each interface, at the usual size and at ten times that.

import assert from "node:assert";
import { mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { Experiment, initSync, Player, Trainer, Trial } from "#wasm";
import { cli, figure, inChromium, table } from "./harness.js";

/** @import { Page } from "@playwright/test" */
/** @typedef {Record<string, number>} Times */

const FOLDER = "target/bench";
const [POLICY, RUN] = [`${FOLDER}/policy.json`, `${FOLDER}/run.json`];
/** Ten times the parameters, the transitions in replay, and the seeds of a sweep. */
const SIZES = [
  { hidden: "64,64", replay: 60_000, seeds: 2 },
  { hidden: "214,214", replay: 600_000, seeds: 20 },
];
/** @param {number} seeds */
const plan = (seeds) => ({
  settings: { preset: "fast", steps: 1000, score_every: 250 },
  seeds,
  variants: [{}],
});

/** @param {Record<string, () => unknown>} features */
async function timeEach(features) {
  /** @type {Times} */
  const times = {};
  for (const [name, feature] of Object.entries(features)) {
    const began = performance.now();
    await feature();
    times[name] = performance.now() - began;
  }
  return times;
}

/** @param {number} seeds */
async function onCommandLine(seeds) {
  writeFileSync(`${FOLDER}/plan.json`, JSON.stringify(plan(seeds)));
  return timeEach({
    "Score 1,000 episodes": () => cli(`eval ${POLICY}`),
    "Load weights": () => cli(`eval ${POLICY} --episodes 1`),
    "Export ONNX": () => cli(`export ${POLICY} --to onnx --out ${FOLDER}/policy.onnx`),
    "Export C": () => cli(`export ${POLICY} --to c --out ${FOLDER}/policy.h`),
    "Resume a run": () => cli(`eval ${RUN} --episodes 1`),
    Sweep: () => cli(`sweep --plan ${FOLDER}/plan.json`),
  });
}

/** @param {number} seeds */
async function throughModule(seeds) {
  const [policy, checkpoint] = [readFileSync(POLICY), readFileSync(RUN)];
  const [player, trainer] = [new Player(policy), Trainer.resume(checkpoint)];
  const stage = player.stage();
  return timeEach({
    "First frame": () => new Trainer(JSON.stringify(trainer.settings().start)).step_eval(1),
    "Score 1,000 episodes": () => {
      while (!player.score_slice().score);
    },
    "Reach map": () => {
      while (stage.map_slice());
    },
    "Critic pictures": () => [stage.action_values(0, 1), stage.value_map()],
    "Save weights": () => player.policy_json(),
    "Load weights": () => new Player(policy).free(),
    "Export ONNX": () => player.onnx(),
    "Export C": () => player.c_header(),
    "Download a run": () => trainer.checkpoint(),
    "Resume a run": () => Trainer.resume(checkpoint).free(),
    Sweep: () =>
      new Experiment(JSON.stringify(plan(seeds)))
        .runs()
        .map((run) => new Trial(JSON.stringify(run)).advance(1e9)),
  });
}

/** @type {(open: (path: string) => Promise<Page>, hidden: string, seeds: number) => Promise<Times>} */
async function inPage(open, hidden, seeds) {
  const page = await open(`dist/?hidden=${hidden}&paused=1&open=runs&open=export`);
  /** @type {(id: string, text: string) => Promise<unknown>} */
  const shows = (id, text) =>
    page.waitForFunction(
      ([id = "", text = ""]) => document.getElementById(id)?.textContent.includes(text),
      [id, text],
    );
  /** @param {string} id */
  const download = (id) =>
    Promise.all([page.waitForEvent("download"), page.dispatchEvent(`#${id}`, "click")]);
  await shows("score-basis", "1,000 episodes");
  const times = await timeEach({
    "First frame": () => page.reload().then(() => shows("stage-title", "best")),
    "Load weights": () => page.setInputFiles("#load", POLICY).then(() => shows("story", "Playing")),
    "Score 1,000 episodes": () => shows("score-basis", "1,000 episodes"),
    "Critic pictures": () => page.click("#tab-critic").then(() => page.waitForSelector("#value-scale i")),
    "Save weights": () => download("download"),
    "Export ONNX": () => download("export-onnx"),
    "Export C": () => download("export-c"),
    "Resume a run": () => page.setInputFiles("#load", RUN).then(() => shows("story", "Training ended")),
    "Download a run": () => download("download-checkpoint"),
    Sweep: () =>
      page
        .goto(`${page.url().split("?")[0]}?plan=${JSON.stringify(plan(seeds))}`)
        .then(() => shows("experiment-state", "runs done")),
  });
  await page.close();
  return times;
}

mkdirSync(FOLDER, { recursive: true });
initSync({ module: readFileSync("dist/ddpg-arm_bg.wasm") });
await inChromium(async (open) => {
  /** @type {Times[][]} */
  const results = [];
  for (const { hidden, replay, seeds } of SIZES) {
    const sets = [
      `hidden=${hidden}`,
      `replay_size=${replay}`,
      `warmup_steps=${replay - 8000}`,
      `score_every=${replay / 10}`,
    ];
    rmSync(RUN, { force: true });
    cli(
      `train -q --steps ${replay} --set ${sets.join(" --set ")} --out ${POLICY} --checkpoint ${RUN} --curve ${FOLDER}/curve.csv`,
    );
    results.push([await inPage(open, hidden, seeds), await throughModule(seeds), await onCommandLine(seeds)]);
  }
  const row = table(
    "Milliseconds at the usual size → at ten times that.",
    "Feature",
    "Page",
    "Wasm API (Node)",
    "Command line",
  );
  for (const name of Object.keys(results[0]?.[1] ?? {})) {
    row(
      name,
      ...[0, 1, 2].map((way) =>
        results
          .flatMap((size) => size[way]?.[name] ?? [])
          .map(figure)
          .join(" → "),
      ),
    );
  }
});

const HUGE = `${FOLDER}/huge.json`;
const refusal = table("Input past a limit, on the command line.", "Input", "Refused in, ms");
/** @type {(name: string, line: string) => void} */
function timeRefusal(name, line) {
  const began = performance.now();
  assert.throws(() => cli(line), /limit|at most/);
  refusal(name, performance.now() - began);
}
writeFileSync(HUGE, `{"format": "ddpg-arm-policy", "version": 1, "actor": [${"0.12345678,".repeat(14e6)}0]}`);
timeRefusal("A policy file of 154 MB", `eval ${HUGE}`);
truncateSync(HUGE, 2e9);
timeRefusal("A file of 2,000 MB", `eval ${HUGE}`);
rmSync(HUGE);
timeRefusal("Networks of 7 million parameters", `train --set hidden=${Array(8).fill(1024)}`);
