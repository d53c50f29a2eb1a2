// The browser's database. It holds each game as parts, so that one can be written without the others.

/** @typedef {Record<string, string>} Parts a game's, as texts by name */

/** How long the database may take to open, in milliseconds. Some browsers never answer. */
const patience = 20_000;

export class Store {
  #name;
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  #open() {
    return (this.#opening ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(this.#name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore("parts", { keyPath: ["id", "part"] });
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
      setTimeout(reject, patience);
    }));
  }

  /**
   * Does some work whole or not at all.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(table: Table) => Promise<T>} work awaits nothing but the table
   */
  async transact(mode, work) {
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      const mine = (transaction = (await this.#open()).transaction("parts", mode));
      const ended = new Promise((resolve, reject) => {
        mine.oncomplete = resolve;
        mine.onabort = () => reject(mine.error);
      });
      return (await Promise.all([work(new Table(mine.objectStore("parts"))), ended]))[0];
    } catch (cause) {
      this.#opening = undefined; // a connection can be lost, as when the site's data is cleared
      try {
        transaction?.abort();
      } catch {
        // It has ended already.
      }
      throw cause;
    }
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

class Table {
  #records;

  /** @param {IDBObjectStore} records */
  constructor(records) {
    this.#records = records;
  }

  /** @param {string} [id] of the only game that is wanted */
  async games(id) {
    /** @type {Map<string, Parts>} */
    const games = new Map();
    for (const record of await answer(this.#records.getAll(id && IDBKeyRange.bound([id], [id, []])))) {
      games.set(record.id, { ...games.get(record.id), [record.part]: record.text });
    }
    return games;
  }

  /**
   * @param {string} id
   * @param {string} part
   * @returns {Promise<string | null>}
   */
  async get(id, part) {
    return (await answer(this.#records.get([id, part])))?.text ?? null;
  }

  /**
   * @param {string} id
   * @param {string} part
   * @param {string | null} text null removes it
   */
  set(id, part, text) {
    if (text === null) this.#records.delete([id, part]);
    else this.#records.put({ id, part, text });
  }
}
