/** @import { Findings, Reply } from "./measurements.js" */
/** @import { Player } from "#wasm" */

/** Has a worker measure copies of weights, so that the page's own thread is left for training. */
export class Measurer {
  #worker;
  #latestId = 0;
  /** @type {Map<number, (finding: any) => void>} */
  #listeners = new Map();

  /**
   * @param {Worker} worker
   * @param {WebAssembly.Module} module
   * @param {(error: Error) => void} onError
   */
  constructor(worker, module, onError) {
    this.#worker = worker;
    worker.postMessage({ module });
    worker.addEventListener("error", ({ message }) => onError(new Error(message ?? "worker.js")));
    worker.addEventListener("message", (/** @type {MessageEvent<Reply>} */ { data: reply }) => {
      const listener = this.#listeners.get(reply.id);
      if ("error" in reply || reply.isFinal) this.#listeners.delete(reply.id);
      if ("error" in reply) onError(new Error(reply.error));
      else listener?.(reply.finding);
    });
  }

  get isBusy() {
    return this.#listeners.size > 0;
  }

  /**
   * Returns the function that cancels it. A score also reports its progress on the way.
   * @template {keyof Findings} Kind
   * @param {Kind} kind
   * @param {Player} player It may be freed at once.
   * @param {(finding: Findings[Kind]) => void} listener
   */
  measure(kind, player, listener, conditions = "") {
    const id = ++this.#latestId;
    const [policy, task] = [player.brief_json(kind === "comparison"), player.task];
    this.#listeners.set(id, listener);
    this.#worker.postMessage({ request: { id, kind, policy, task, conditions } });
    return () => {
      if (this.#listeners.delete(id)) this.#worker.postMessage({ cancel: id });
    };
  }
}
