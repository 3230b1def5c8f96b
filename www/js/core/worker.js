// Runs an experiment's trials, or beats time for a hidden tab.

import init, { Trial } from "#wasm";

/** @import { RunResult, Values } from "#wasm" */
/** @typedef {{beatIn: number} | {module: WebAssembly.Module, settings: Values}} Order */
/** @typedef {{result: RunResult, policy?: string} | {error: string}} Report */

const REPORT_EVERY_MS = 400;
const STEPS_A_CALL = 100;

/** @type {(report: Report) => void} */
const send = (report) => postMessage(report);

/** @param {Values} settings */
function runTrial(settings) {
  const trial = new Trial(JSON.stringify(settings));
  let reported = performance.now();
  let result = trial.advance(0);
  for (; !result.final; result = trial.advance(STEPS_A_CALL)) {
    if (performance.now() - reported < REPORT_EVERY_MS) continue;
    send({ result });
    reported = performance.now();
  }
  send({ result, policy: trial.policy_json() });
  trial.free();
}

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  if ("beatIn" in order) return void setTimeout(() => postMessage("beat"), order.beatIn);
  try {
    await init({ module_or_path: order.module });
    runTrial(order.settings);
  } catch (error) {
    send({ error: String(error) });
  }
});
