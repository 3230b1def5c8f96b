// Measures weights, runs an experiment's trials, or beats time for a hidden tab.

import init, { Trial } from "#wasm";
import { Measurements } from "./measurements.js";

/** @import { RunResult, Values } from "#wasm" */
/** @import { Request } from "./measurements.js" */
/** @typedef {{beatIn?: number, module?: WebAssembly.Module, settings?: Values, request?: Request, cancel?: number}} Order */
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

const measurements = new Measurements((reply) => postMessage(reply));
/** @type {Promise<unknown> | undefined} */
let started;

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  const { beatIn, module, settings, request, cancel } = order;
  if (beatIn !== undefined) return void setTimeout(() => postMessage("beat"), beatIn);
  try {
    if (module) started ??= init({ module_or_path: module });
    await started;
    if (settings) runTrial(settings);
    if (request) measurements.add(request);
    if (cancel) measurements.cancel(cancel);
  } catch (error) {
    send({ error: String(error) });
  }
});
