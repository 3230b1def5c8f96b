import { both } from "../ui/language.js";
import { showError } from "../ui/messages.js";
import { save } from "./storage.js";

/** @import { Model } from "../core/model.js" */
/** @import { Run } from "../core/run.js" */

const WHILE_TRAINING_MS = 3000;
/** A large run is saved less often, so that saving takes about this share of the time. */
const SHARE_OF_TIME = 0.005;

/**
 * Saves the run whenever it is worth keeping and has changed.
 * @param {Model} model
 * @param {() => void} onSaved
 * @returns {() => Promise<void>} Saves now.
 */
export function autosave(model, onSaved) {
  let [due, hasFailed] = [0, false];
  /** The saves under way, which follow one another. @type {Promise<unknown>} */
  let pending = Promise.resolve();

  /** @param {Run} run */
  async function keep(run) {
    if (!run.needsSaving) return;
    const [began, edits] = [performance.now(), run.edits];
    const saving = save(run, pending);
    run.savedEdits = edits;
    due = began + Math.max(WHILE_TRAINING_MS, (performance.now() - began) / SHARE_OF_TIME);
    pending = saving.catch(() => {});
    try {
      await saving;
      hasFailed = false;
      onSaved();
    } catch (error) {
      if (run.savedEdits === edits) run.savedEdits = -1;
      const context = both(
        "The browser’s storage is full or blocked, so this run is not saved. Training goes on; download a checkpoint to keep it",
        "浏览器存储已满或被禁用，这次运行未能保存。训练仍在继续；请下载检查点以保留它",
      );
      if (!hasFailed) showError(error, context);
      hasFailed = true;
    }
  }

  const keepNow = () => keep(model.run);
  setInterval(() => (performance.now() >= due || (!model.isTraining && !hasFailed)) && keepNow(), 1000);
  model.addEventListener("retire", keepNow);
  model.addEventListener("settings", () => {
    due = 0;
  });
  // On leaving, the tab is hidden too late for a save to finish.
  addEventListener("beforeunload", keepNow);
  document.addEventListener("visibilitychange", () => document.hidden && keepNow());
  return keepNow;
}
