import { Trainer } from "#wasm";
import { parametersOf } from "../core/catalogue.js";
import { refusal } from "../core/refusal.js";
import { Run } from "../core/run.js";
import { Shelf } from "./shelf.js";

/** @import { Model } from "../core/model.js" */
/** @import { Writer } from "./shelf.js" */
/** @import { Catalogue, Values } from "#wasm" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} revision Changes with every checkpoint, so that a tab can tell if another has written.
 * @property {string} name It overrides the one in the checkpoint.
 * @property {string} task
 * @property {string} preset
 * @property {number} seed
 * @property {number} steps
 * @property {number} bytes
 * @property {number} savedAt
 * @property {Values} [parameters] The task's own. Release 0.1.0 wrote neither this nor `link`.
 * @property {string} [link] Equal for runs that are the same, step for step.
 */

/**
 * How a run in memory stands to the shelf.
 * @typedef {object} Tie
 * @property {Entry} [entry] As this tab last wrote or read it.
 * @property {number} [version] The run's, when it was last sent to be saved.
 * @property {boolean} [isDeleted] The user deleted its entry, and does not want another.
 */

const WHILE_TRAINING_MS = 3000;
/** A large run is saved less often, so that saving takes about this share of the time. */
const SHARE_OF_TIME = 0.005;

// Not randomUUID, which plain http lacks.
const unique = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * The saved runs. The shelf is the truth about their names and whether they exist: runs in memory
 * follow it, whichever tab wrote to it.
 *
 * Events: `change`, and `deleted` (the present run's entry has gone, and not by this tab's doing).
 */
export class SavedRuns extends EventTarget {
  /** @type {Entry[]} */
  entries = [];
  /** Why something is not saved, for as long as that is so. @type {unknown} */
  failure;
  #model;
  #catalogue;
  /** @type {Shelf<Entry, ArrayBuffer>} */
  #shelf = new Shelf("ddpg-arm", () => this.sync());
  /** @type {WeakMap<Run, Tie>} */
  #ties = new WeakMap();
  /** Writes wait here until they succeed: a checkpoint under its run, a name under its entry's id.
   * @type {Map<Run | string, () => Promise<unknown>>} */
  #unwritten = new Map();
  #queue = Promise.resolve();
  #due = 0;

  /**
   * @param {Model} model
   * @param {Catalogue} catalogue
   */
  constructor(model, catalogue) {
    super();
    this.#model = model;
    this.#catalogue = catalogue;
    const save = () => this.#save(model.run);
    setInterval(() => {
      if (performance.now() >= this.#due || !model.isTraining) save();
      if (this.failure) this.sync();
    }, 1000);
    model.addEventListener("retire", save);
    model.addEventListener("settings", () => {
      this.#due = 0;
    });
    // On leaving, the tab is hidden too late for a save to finish.
    addEventListener("beforeunload", save);
    document.addEventListener("visibilitychange", () => document.hidden && save());
  }

  /** Writes whatever waits, and then follows the shelf. */
  sync() {
    this.#queue = this.#queue.then(async () => {
      /** @type {unknown[]} */
      const failures = [];
      /** @param {unknown} error */
      const fail = (error) => failures.push(error);
      for (const [key, write] of [...this.#unwritten]) {
        await write().then(() => this.#unwritten.get(key) === write && this.#unwritten.delete(key), fail);
      }
      await this.#shelf.list().then((entries) => this.#follow(entries), fail);
      [this.failure] = failures;
      this.dispatchEvent(new Event("change"));
    });
    return this.#queue;
  }

  /** Names the present run, which saves it. @param {string} name */
  name(name) {
    const { run } = this.#model;
    const { entry } = this.#tie(run);
    if (entry) return this.rename(entry.id, name);
    run.rename(name);
    Object.assign(this.#tie(run), { version: undefined, isDeleted: false });
    // A first save may be under way, with the name as it was a letter ago.
    this.#unwritten.set("new", async () => this.#writeName(this.#tie(run).entry?.id, run.name));
    this.#save(run);
    return this.sync();
  }

  /** @type {(id: string, name: string) => Promise<void>} */
  rename(id, name) {
    for (const run of this.#inMemory(id)) run.rename(name);
    this.#unwritten.set(id, () => this.#writeName(id, name));
    return this.sync();
  }

  /** @param {string} id */
  async remove(id) {
    await this.#shelf.write(({ remove }) => remove(id));
    for (const run of this.#inMemory(id)) this.#untie(run);
    return this.sync();
  }

  /** A saved run's trainer, which the caller frees. @param {string} id */
  async open(id) {
    await this.sync();
    const found = await this.#shelf.read(id);
    if (!found) throw refusal({ en: "That run has been deleted.", zh: "该运行已被删除。" });
    const trainer = Trainer.resume(await new Blob(found.bulk).arrayBuffer());
    trainer.name = found.entry.name;
    return { trainer, entry: found.entry };
  }

  /** Goes on with a run. A copy in memory serves unless another tab has taken it further. @param {string} id */
  async resume(id) {
    const model = this.#model;
    const { trainer, entry } = await this.open(id);
    const held = this.#inMemory(id).find((run) => this.#tie(run).entry?.revision === entry.revision);
    if (held) trainer.free();
    const run = held ?? new Run(trainer);
    if (!held) this.#ties.set(run, { entry, version: run.version });
    run.keep();
    if (run !== model.run) return model.adopt(run);
    model.show();
    model.play();
  }

  /** @param {Run} run */
  #tie(run) {
    const tie = this.#ties.get(run) ?? {};
    this.#ties.set(run, tie);
    return tie;
  }

  /** @param {Run} run */
  #untie(run) {
    Object.assign(this.#tie(run), { entry: undefined, isDeleted: true });
    run.rename("");
  }

  /** The runs at hand that have an entry, or this one. @param {string} [id] */
  #inMemory(id) {
    return this.#model.held.filter((run) => {
      const { entry } = this.#tie(run);
      return entry && entry.id === (id ?? entry.id);
    });
  }

  /** @param {Entry[]} entries */
  #follow(entries) {
    // A name that is still on its way to the shelf is newer than the one there.
    const isNaming = [...this.#unwritten.keys()].some((key) => typeof key === "string");
    this.entries = entries;
    for (const run of this.#inMemory()) {
      const entry = entries.find(({ id }) => id === this.#tie(run).entry?.id);
      if (entry && !isNaming) run.rename(entry.name);
      if (entry) continue;
      this.#untie(run);
      if (run === this.#model.run) this.dispatchEvent(new Event("deleted"));
    }
  }

  /** @type {(id: string | undefined, name: string) => Promise<unknown>} */
  #writeName(id, name) {
    return this.#shelf.write(({ entries, put }) => {
      const entry = entries.find((entry) => entry.id === id);
      return entry && put({ ...entry, name });
    });
  }

  /** Takes its checkpoint at once, since the run may be freed before the write. @param {Run} run */
  #save(run) {
    const tie = this.#tie(run);
    if (tie.isDeleted || tie.version === run.version || !(tie.entry || run.isWorthKeeping)) return;
    const began = performance.now();
    const { start } = run.settings;
    const pieces = run.trainer.checkpoint_pieces().map(({ buffer }) => buffer);
    const facts = {
      task: String(start.task),
      preset: String(start.preset),
      seed: Number(start.seed),
      parameters: parametersOf(this.#catalogue, start),
      link: run.trainer.link(),
      steps: run.statistics.steps,
      bytes: pieces.reduce((sum, { byteLength }) => sum + byteLength, 0),
    };
    tie.version = run.version;
    this.#due = began + Math.max(WHILE_TRAINING_MS, (performance.now() - began) / SHARE_OF_TIME);
    this.#unwritten.set(run, async () => {
      if (tie.isDeleted) return;
      const written = await this.#shelf.write((writer) => store(writer, tie.entry, run.name, facts, pieces));
      if (written) tie.entry = written;
    });
    this.sync();
  }
}

/**
 * Writes a checkpoint over the run's own entry. If another tab has gone on with that, this run gets a
 * new one; but a nameless run that is there already, as from an earlier visit to a link, is not doubled.
 * @param {Writer<Entry, ArrayBuffer>} writer
 * @param {Entry | undefined} known
 * @param {string} name
 * @param {Omit<Entry, "id" | "revision" | "name" | "savedAt">} facts
 * @param {ArrayBuffer[]} checkpoint
 */
async function store({ entries, put }, known, name, facts, checkpoint) {
  const stored = entries.find(({ id }) => id === known?.id);
  if (known && !stored) return undefined;
  const own = stored?.revision === known?.revision ? stored : undefined;
  const same = entries.find((entry) => name === "" && entry.name === "" && entry.link === facts.link);
  if (!own && same && same.steps > facts.steps) return undefined;
  const entry = { id: unique(), name, ...(own ?? same), ...facts, revision: unique(), savedAt: Date.now() };
  await put(entry, checkpoint);
  return entry;
}
