// Updates a second, beside TensorFlow.js, ndarray's general_mat_mul and PyTorch, in one run.

import { build } from "esbuild";
import { optimise } from "../scripts/optimise.js";
import { figure, inChromium, quantile, run, sweep, table } from "./harness.js";

/** @import { Page } from "@playwright/test" */
/** @import { Values } from "#wasm" */
/** @typedef {typeof import("./in-browser.js")} Timers */

const BASELINE = "target/bench/baseline";
const EARLY = 100;

/** Name, preset, hidden layers, batch, and the updates made before the late timing. @type {[string, string, number[], number, number][]} */
const SHAPES = [
  ["`tutorial`", "tutorial", [200, 200, 10], 16, 30_000],
  ["`tutorial`", "tutorial", [200, 200, 10], 64, 10_000],
  ["`textbook`", "textbook", [64, 64], 64, 30_000],
  ["`fast`", "fast", [64, 32], 64, 30_000],
  ["untuned", "textbook", [400, 300], 1, 5000],
  ["untuned", "textbook", [400, 300], 100, 1500],
  ["untuned", "textbook", [256, 256], 256, 1500],
  ["untuned", "textbook", [37, 53], 7, 30_000],
  ["untuned", "textbook", [101, 67, 19], 33, 15_000],
  ["untuned", "textbook", [16], 3, 30_000],
];

/**
 * @template {keyof Timers} K
 * @param {Page} page
 * @param {K} name
 * @param {Parameters<Timers[K]>} args
 * @returns {Promise<number>}
 */
const time = (page, name, ...args) =>
  page.evaluate(async ({ path, name, args }) => (await import(path))[name](...args), {
    path: "/benches/in-browser.js",
    name,
    args,
  });

// The baseline is the same agent, with the compiler's usual inlining and only the product swapped.
process.env.RUSTFLAGS = "-Ctarget-feature=+simd128";
run(
  "cargo",
  ..."build --release --features baseline --target wasm32-unknown-unknown --target-dir target/bench".split(
    " ",
  ),
);
delete process.env.RUSTFLAGS;
run(
  "wasm-bindgen",
  "--target",
  "web",
  "--out-dir",
  BASELINE,
  "target/bench/wasm32-unknown-unknown/release/ddpg-arm.wasm",
);
optimise(`${BASELINE}/ddpg-arm_bg.wasm`);
await build({
  entryPoints: ["benches/tfjs-peer.js"],
  bundle: true,
  format: "esm",
  outdir: "target/bench",
  logLevel: "error",
});
const artifacts = run("cargo", ..."bench --bench native --no-run --message-format json".split(" "))
  .trim()
  .split("\n");
const native = artifacts
  .map((line) => JSON.parse(line))
  .find(({ target }) => target?.name === "native").executable;
// These pin OpenBLAS to old kernels, which would flatter us.
delete process.env.OPENBLAS_CORETYPE;
delete process.env.OPENBLAS_L2_SIZE;

/** @type {(ours: number, theirs: number) => string} */
const beside = (ours, theirs) => `${figure(theirs)} (${(ours / theirs).toFixed(1)}×)`;

await inChromium(async (open) => {
  const page = await open("benches/requirements.txt");
  let tensorflowMs = 0;
  const row = table(
    "Updates a second. In brackets: the slower of our two figures, over the peer's.",
    ...[
      "Settings",
      "Hidden",
      "Batch",
      "Ours, wasm: early, late",
      "TensorFlow.js",
      "`general_mat_mul`",
      "Ours, native: early, late",
      "PyTorch",
      "Scoring over `general_mat_mul`",
    ],
  );
  for (const [name, preset, hidden, batch, late] of SHAPES) {
    /** @type {Values} */
    const settings = { preset, hidden, batch_size: batch };
    const wasm = [
      await time(page, "updates", "dist", settings, EARLY),
      await time(page, "updates", "dist", settings, late),
    ];
    const [tensorflow, baseline] = [
      await time(page, "tensorflow", hidden, batch),
      await time(page, "updates", BASELINE, settings, EARLY),
    ];
    const ours = [EARLY, late].map((updates) =>
      Number(run(native, JSON.stringify(settings), String(updates))),
    );
    const torch = Number(
      run(`${process.env.TOOLS}/torch/bin/python`, "benches/torch_peer.py", String(hidden), String(batch)),
    );
    const scoring =
      (await time(page, "scoring", "dist", settings)) / (await time(page, "scoring", BASELINE, settings));
    const [slowest, slowestNative] = [Math.min(...wasm), Math.min(...ours)];
    row(
      name,
      hidden.join("-"),
      batch,
      wasm.map(figure).join(", "),
      beside(slowest, tensorflow),
      beside(slowest, baseline),
      ours.map(figure).join(", "),
      beside(slowestNative, torch),
      `${scoring.toFixed(1)}×`,
    );
    tensorflowMs ||= 1000 / tensorflow;
  }

  const times = [];
  for (const { seed, steps_to_goal: steps } of sweep("--preset fast --steps 2000 --seed 1001 --seeds 40")) {
    times.push(
      steps === undefined
        ? Number.POSITIVE_INFINITY
        : await time(page, "trainingTime", { preset: "fast", seed }, steps),
    );
  }
  table(
    "Training time of `fast` to 95% in Chromium, seeds 1001 to 1040.",
    "Median, ms",
    "Slowest, ms",
    "Median, in TensorFlow.js updates at batch 16",
  )(quantile(times), Math.max(...times), quantile(times) / tensorflowMs);
});
