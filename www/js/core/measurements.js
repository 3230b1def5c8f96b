// What the measuring worker does with a copy of some weights, a slice at a time.

import { Player } from "#wasm";

/** @import { Comparison, Score } from "#wasm" */

/**
 * What each kind of measurement reports.
 * @typedef {object} Findings
 * @property {{progress: number, score?: Score}} score
 * @property {{progress: number, score?: Score}} point
 * @property {Float32Array} map
 * @property {{comparison?: Comparison}} comparison
 */
/** @typedef {{id: number, kind: keyof Findings, policy: string, task: string, conditions: string}} Request */
/** @typedef {{id: number, finding: Findings[keyof Findings], isFinal: boolean} | {id: number, error: string}} Reply */
/** @typedef {Generator<Findings[keyof Findings] | undefined, Findings[keyof Findings]>} Work */

const SLICE_MS = 4;
const REPORT_EVERY_MS = 120;

/** @param {Player} player @returns {Work} */
function* scoring(player) {
  for (;;) {
    const { progress, score } = player.score_slice();
    if (score) return { progress, score };
    yield { progress };
  }
}

/** @param {Request} request @returns {Work} */
function* measure({ kind, policy, task, conditions }) {
  const loaded = new Player(policy);
  const player = loaded.on_task(task);
  const stage = player.stage();
  try {
    if (kind === "map") {
      while (stage.map_slice()) yield;
      return stage.map_shares();
    }
    if (kind === "comparison") {
      if (!stage.begin_comparison()) return {};
      for (; ; yield) {
        const comparison = stage.comparison_slice();
        if (comparison) return { comparison };
      }
    }
    if (kind === "point") player.begin_point();
    else player.begin_scoring(undefined, conditions);
    return yield* scoring(player);
  } finally {
    for (const object of [stage, player, loaded]) object.free();
  }
}

/** Requests, worked on in slices so that new ones and cancellations are heard in between. */
export class Measurements {
  /** @type {Map<number, {kind: keyof Findings, work: Work, reportedAt: number}>} */
  #open = new Map();
  #turn = 0;
  #send;
  #nextSlice = new MessageChannel();
  #isWorking = false;

  /** @param {(reply: Reply) => void} send */
  constructor(send) {
    this.#send = send;
    this.#nextSlice.port1.onmessage = () => this.#work();
  }

  /** @param {Request} request */
  add(request) {
    this.#open.set(request.id, { kind: request.kind, work: measure(request), reportedAt: performance.now() });
    if (!this.#isWorking) this.#work();
  }

  /** @param {number} id */
  cancel(id) {
    this.#open.get(id)?.work.return({});
    this.#open.delete(id);
  }

  /** A full score comes first. The other kinds take turns, each with its oldest request. */
  #choose() {
    const open = [...this.#open];
    const kinds = [...new Set(open.map(([, { kind }]) => kind))].sort();
    const chosen = kinds.includes("score") ? "score" : kinds[this.#turn++ % kinds.length];
    return open.find(([, { kind }]) => kind === chosen);
  }

  #work() {
    const [id = 0, job] = this.#choose() ?? [];
    this.#isWorking = Boolean(job);
    if (!job) return;
    this.#nextSlice.port2.postMessage(undefined);
    try {
      const began = performance.now();
      let slice = job.work.next();
      while (!slice.done && performance.now() - began < SLICE_MS) slice = job.work.next();
      if (slice.done) this.#open.delete(id);
      if (!slice.value || (!slice.done && began - job.reportedAt < REPORT_EVERY_MS)) return;
      job.reportedAt = began;
      this.#send({ id, finding: slice.value, isFinal: Boolean(slice.done) });
    } catch (error) {
      this.#open.delete(id);
      this.#send({ id, error: String(error) });
    }
  }
}
