// Saved runs in IndexedDB. Each save is one transaction, so a crash leaves the last save whole.

import { openDB } from "idb";

/** @import { IDBPDatabase } from "idb" */
/** @import { Run } from "../core/run.js" */

/**
 * What the list shows, apart from the checkpoint so that listing stays quick.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} revision Changes with every save, so that a tab can tell if another has written.
 * @property {string} name
 * @property {string} task
 * @property {string} preset
 * @property {number} seed
 * @property {number} steps
 * @property {number} bytes
 * @property {number} savedAt
 */

/** @typedef {{entries: {key: string, value: Entry}, checkpoints: {key: string, value: ArrayBuffer}}} Schema */

/** @type {Promise<IDBPDatabase<Schema>> | undefined} */
let connection;

function database() {
  connection ??= /** @type {typeof openDB<Schema>} */ (openDB)("ddpg-arm", 1, {
    upgrade(created) {
      created.createObjectStore("entries", { keyPath: "id" });
      created.createObjectStore("checkpoints");
    },
    terminated() {
      connection = undefined;
    },
  });
  return connection;
}

const STORES = /** @type {["entries", "checkpoints"]} */ (["entries", "checkpoints"]);
// Not randomUUID, which plain http lacks.
const unique = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Saves a run as it is now. If another tab has since saved or deleted it, this one gets a new entry.
 * @param {Run} run
 * @param {Promise<unknown>} earlier The save before, whose revision this one must know.
 */
export async function save(run, earlier) {
  const { task, preset, seed } = run.settings.start;
  const { buffer } = run.trainer.checkpoint();
  const facts = {
    name: run.trainer.name,
    task: String(task),
    preset: String(preset),
    seed: Number(seed),
    steps: run.statistics.steps,
  };
  await earlier;
  const transaction = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  const write = async () => {
    const stored = run.saved && (await transaction.objectStore("entries").get(run.saved.id));
    const place = {
      id: stored && stored.revision === run.saved?.revision ? stored.id : unique(),
      revision: unique(),
    };
    await transaction.objectStore("checkpoints").put(buffer, place.id);
    await transaction
      .objectStore("entries")
      .put({ ...place, ...facts, bytes: buffer.byteLength, savedAt: Date.now() });
    return place;
  };
  [run.saved] = await Promise.all([write(), transaction.done]);
}

export async function list() {
  return (await (await database()).getAll("entries")).sort((a, b) => b.savedAt - a.savedAt);
}

/** An entry and its checkpoint, from the same moment. @param {string} id */
export async function read(id) {
  const transaction = (await database()).transaction(STORES);
  const [entry, checkpoint] = await Promise.all([
    transaction.objectStore("entries").get(id),
    transaction.objectStore("checkpoints").get(id),
  ]);
  if (!entry || !checkpoint)
    throw Object.assign(new Error("that run has been deleted"), { zh: "该运行已被删除" });
  return { entry, checkpoint };
}

/** @type {(id: string, name: string) => Promise<unknown>} */
export async function rename(id, name) {
  const { store, done } = (await database()).transaction("entries", "readwrite");
  const entry = await store.get(id);
  return Promise.all([entry && store.put({ ...entry, name }), done]);
}

/** @param {string} id */
export async function remove(id) {
  const transaction = (await database()).transaction(STORES, "readwrite");
  return Promise.all([...STORES.map((name) => transaction.objectStore(name).delete(id)), transaction.done]);
}
