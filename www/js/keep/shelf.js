import { openDB } from "idb";

/** @import { IDBPDatabase } from "idb" */

/** An entry is what a list shows. The bulk lies apart, so that listing stays quick. */
const STORES = ["entries", "checkpoints"];

/**
 * Bulk is written a piece at a time, since writing one holds up the page. The first has the entry's
 * id for its key, and these are the keys of the rest.
 * @param {string} id
 */
const laterPieces = (id) => IDBKeyRange.bound([id], [id, Number.POSITIVE_INFINITY]);

/**
 * @template Entry, Bulk
 * @typedef {object} Writer
 * @property {Entry[]} entries As they stand within this transaction.
 * @property {(entry: Entry, bulk?: Bulk[]) => Promise<unknown>} put
 * @property {(id: string) => Promise<unknown>} remove
 */

/**
 * Things kept in IndexedDB, for all tabs. Each write is one transaction, so a crash leaves the last whole.
 * @template {{id: string, savedAt: number}} Entry
 * @template Bulk
 */
export class Shelf {
  /** @type {Promise<IDBPDatabase> | undefined} */
  #connection;
  #channel;

  /**
   * @param {string} name
   * @param {() => void} onChangeElsewhere
   */
  constructor(name, onChangeElsewhere) {
    this.#channel = new BroadcastChannel(name);
    this.#channel.addEventListener("message", onChangeElsewhere);
  }

  /** The latest first. @returns {Promise<Entry[]>} */
  async list() {
    return (await (await this.#database()).getAll("entries")).sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * An entry and its bulk, from the same moment.
   * @param {string} id
   * @returns {Promise<{entry: Entry, bulk: Bulk[]} | undefined>}
   */
  async read(id) {
    const transaction = (await this.#database()).transaction(STORES);
    const [entries, bulks] = [transaction.objectStore("entries"), transaction.objectStore("checkpoints")];
    const [entry, first, rest] = await Promise.all([
      entries.get(id),
      bulks.get(id),
      bulks.getAll(laterPieces(id)),
    ]);
    return entry && { entry, bulk: [first, ...rest] };
  }

  /**
   * @template T
   * @param {(writer: Writer<Entry, Bulk>) => T} work
   */
  async write(work) {
    const transaction = (await this.#database()).transaction(STORES, "readwrite", { durability: "strict" });
    const [entries, bulks] = [transaction.objectStore("entries"), transaction.objectStore("checkpoints")];
    const working = entries.getAll().then((all) =>
      work({
        entries: all,
        async put(entry, bulk) {
          if (bulk) await bulks.delete(laterPieces(entry.id));
          for (const [index, piece] of (bulk ?? []).entries())
            await bulks.put(piece, index ? [entry.id, index] : entry.id);
          return entries.put(entry);
        },
        remove: (id) => Promise.all([entries.delete(id), bulks.delete(id), bulks.delete(laterPieces(id))]),
      }),
    );
    const [result] = await Promise.all([working, transaction.done]);
    this.#channel.postMessage("changed");
    return result;
  }

  #database() {
    const forget = () => {
      this.#connection = undefined;
    };
    this.#connection ??= openDB(this.#channel.name, 1, {
      upgrade(created) {
        created.createObjectStore("entries", { keyPath: "id" });
        created.createObjectStore("checkpoints");
      },
      terminated: forget,
    });
    this.#connection.catch(forget);
    return this.#connection;
  }
}
