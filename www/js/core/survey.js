/** @import { Findings } from "./measurements.js" */
/** @import { Measurer } from "./measurer.js" */
/** @import { Model } from "./model.js" */

/** A survey rests at least this long, and this many times as long as it last took. */
const REST_MS = 250;
const REST_FACTOR = 3;

/**
 * Keeps a measurement of the weights on the stage up to date. Call what it returns for as long as
 * the measurement is wanted.
 * @template {"map" | "comparison"} Kind
 * @param {{model: Model, measurer: Measurer, scheduler: {stretch: number}}} page
 * @param {Kind} kind
 * @param {(finding: Findings[Kind]) => void} listener
 */
export function survey({ model, measurer, scheduler }, kind, listener) {
  /** @type {(() => void) | undefined} */
  let cancel;
  let [measured, due] = [-1, 0];
  model.addEventListener("stage", () => {
    cancel?.();
    [cancel, measured, due] = [undefined, -1, 0];
  });
  return () => {
    const [version, began] = [model.playback ? 0 : model.run.version, performance.now()];
    if (cancel || version === measured || began < due) return;
    measured = version;
    const player = model.copyShown();
    cancel = measurer.measure(kind, player, (finding) => {
      cancel = undefined;
      const ended = performance.now();
      const earnedRest = model.isTraining ? REST_FACTOR * (ended - began) : 0;
      due = ended + Math.max(REST_MS * scheduler.stretch, earnedRest);
      listener(finding);
    });
    player.free();
  };
}
