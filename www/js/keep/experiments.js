import { Shelf } from "./shelf.js";

/** @import { Phrase, RunResult } from "#wasm" */

/**
 * @typedef {object} Entry
 * @property {string} id The experiment's link.
 * @property {Phrase} title
 * @property {number} progress
 * @property {number} savedAt
 */
/** @typedef {{results: RunResult[], policies: string[]}} Outcome */

/** The results of experiments. They have a database of their own, which leaves that of the runs as it was. */
export class KeptExperiments {
  /** @type {Shelf<Entry, Outcome>} */
  #shelf;

  /** @param {() => void} onChangeElsewhere */
  constructor(onChangeElsewhere) {
    this.#shelf = new Shelf("ddpg-arm-experiments", onChangeElsewhere);
  }

  list() {
    return this.#shelf.list();
  }

  /** @param {string} link */
  read(link) {
    return this.#shelf.read(link);
  }

  /** A stopped repeat never replaces fuller results. @type {(entry: Omit<Entry, "savedAt">, outcome: Outcome) => Promise<unknown>} */
  save(entry, outcome) {
    return this.#shelf.write(({ entries, put }) => {
      const fuller = entries.some(({ id, progress }) => id === entry.id && progress > entry.progress);
      return fuller || put({ ...entry, savedAt: Date.now() }, [outcome]);
    });
  }

  /** @param {string} link */
  remove(link) {
    return this.#shelf.write(({ remove }) => remove(link));
  }
}
