// The games in this browser, as every tab shares them.
//
// A change counts at once, and is pending until the database has it. It holds only the parts that it changes, each
// with the text that it was made from: so no tab writes what it has not touched, and two edits of one file are
// found, and both kept. A closing tab cannot wait for the database, so it leaves what is pending in localStorage.

import { differing, isOwnFile } from "./parts.js";
import { facts } from "./state.js";
import { Store } from "./store.js";

/**
 * @typedef {import("./store.js").Parts} Parts
 * @typedef {{was: string | null, sent?: string | null, now: string | null}} Edit null is no such part
 * @typedef {object} Change
 * @property {string} id
 * @property {Record<string, Edit>} edits
 * @property {boolean} [isLeftOver] from another tab or version, and still in localStorage
 * @property {boolean} [isWhole] a game that is added only if its id has never been used
 * @typedef {{of: string, id: string, isLeftOver?: boolean}} Copy made of a game that two tabs edited
 */

/** One host may have several sites. */
export const site = `riposte ${new URL(".", location.href).pathname} `;
/** The games of a workbench with files on disk lie over those, so they are kept apart. */
const shelf = `${site}games ${JSON.stringify(facts.served ?? [])}`;
const store = new Store(shelf);
const tabs = new BroadcastChannel(shelf);

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const journals = `${shelf} pending `;
const journal = journals + newId();
/** In milliseconds. */
const retryAfter = 2000;

/** @type {Map<string, Parts>} as the database was last seen */
let stored = new Map();
/** @type {Change[]} */
let pending = [];
/** @type {Set<string>} the games to read again; "" is all */
const stale = new Set([""]);
/** @type {((copies: Copy[]) => void)[]} */
const listeners = [];
let retry = 0;
let hasJournal = false;

/** Why changes are not reaching the database, if they are not. */
export let failure = /** @type {"" | "full" | "refused"} */ ("");

/**
 * @param {Parts} parts
 * @param {Change} change
 */
function applied(parts, { edits }) {
  const next = { ...parts };
  for (const [part, { now }] of Object.entries(edits)) {
    if (now === null) delete next[part];
    else next[part] = now;
  }
  return next;
}

/** @param {string} id */
export const read = (id) => pending.filter((change) => change.id === id).reduce(applied, stored.get(id) ?? {});

/** @param {string} id */
export const isListed = (id) => "name" in read(id) && !read(id).deleted;

/** Every game, deleted or not, the last used first. */
const every = () => [...new Set([...stored.keys(), ...pending.map(({ id }) => id)])]
  .map((id) => ({ id, parts: read(id) })).filter(({ parts }) => "name" in parts)
  .sort((x, y) => Number(y.parts.deleted ?? y.parts.used) - Number(x.parts.deleted ?? x.parts.used));

export const listed = () => every().filter(({ parts }) => !parts.deleted);
export const deleted = () => every().filter(({ parts }) => parts.deleted);

/** @param {string} wanted gets a number if a game has it */
export function freeName(wanted) {
  const taken = new Set(listed().map(({ parts }) => parts.name));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted} ${n}`;
  return name;
}

/**
 * Changes those parts of a game that differ between two versions of them.
 * @param {string} id
 * @param {Parts} before
 * @param {Parts} after
 */
export function write(id, before, after) {
  const parts = differing(before, after);
  if (parts.length === 0) return;
  let change = pending.find((some) => some.id === id && !some.isLeftOver);
  if (!change) pending.push((change = { id, edits: {} }));
  for (const part of parts) {
    change.edits[part] = { ...(change.edits[part] ?? { was: before[part] ?? null }), now: after[part] ?? null };
  }
  void sync();
}

/**
 * Adds a game, under a name that no other has.
 * @param {Parts} parts
 */
export function add(parts, id = newId()) {
  write(id, {}, { used: String(Date.now()), ...parts, name: freeName(parts.name) });
  return id;
}

/**
 * Adds a game from an earlier version, unless that has been done before.
 * @param {string} id
 * @param {Parts} parts
 */
export function inherit(id, parts) {
  const edits = Object.fromEntries(Object.entries(parts).map(([part, now]) => [part, { was: null, now }]));
  pending.unshift({ id, edits, isLeftOver: true, isWhole: true });
}

/**
 * @param {Change} change
 * @returns {Promise<Copy[]>}
 */
async function commit(change) {
  const { id, isLeftOver } = change;
  const edits = Object.entries(change.edits);
  const whole = applied(stored.get(id) ?? {}, change);
  for (const [part, edit] of edits) change.edits[part] = { ...edit, sent: edit.now };

  const target = await store.transact("readwrite", async (table) => {
    const wanted = ["name", "deleted", ...edits.map(([part]) => part)];
    const [name, deletedAt, ...found] = await Promise.all(wanted.map((part) => table.get(id, part)));
    /** @param {string} to */
    const writeWhole = (to) => {
      for (const [part, text] of Object.entries(whole)) table.set(to, part, text);
      return to;
    };
    if (name === null && deletedAt === null) return writeWhole(id); // it is new, or the site's data was cleared
    if (change.isWhole) {
      stale.add(id);
      return id;
    }

    const overtaken = edits.map(([, { was, sent, now }], i) => ![was, sent, now].includes(found[i]));
    const wouldLose = edits.some(([part, { now }], i) => isOwnFile(part) && now !== null && now !== found[i] &&
      (overtaken[i] && found[i] !== null || deletedAt !== null && !change.edits.deleted));
    if (wouldLose) {
      whole.name = freeName(`${whole.name ?? "My game"} (copy)`);
      delete whole.deleted;
      return writeWhole(newId());
    }
    edits.forEach(([part, { now }], i) => {
      // What another tab has written since gives way only to a newer setting.
      if (overtaken[i] && (isOwnFile(part) ? now === null : isLeftOver)) stale.add(id);
      else table.set(id, part, now);
    });
    return id;
  });

  stored.set(target, whole);
  change.id = target;
  for (const [part, { now }] of edits) {
    if (change.edits[part].now === now) delete change.edits[part];
    else change.edits[part] = { was: now, now: change.edits[part].now };
  }
  pending = pending.filter((some) => Object.keys(some.edits).length > 0);
  tabs.postMessage(target);
  return target === id ? [] : [{ of: id, id: target, isLeftOver }];
}

/** Leaves what is pending for the next visit, and says whether all of it fitted. */
function writeJournal() {
  const own = pending.filter((change) => !change.isLeftOver);
  const withoutTables = own.map((change) => ({
    ...change, edits: Object.fromEntries(Object.entries(change.edits).filter(([part, { was, now }]) =>
      part === "own rules" || `${was}${now}`.length < 100_000)),
  }));
  for (const changes of [own, withoutTables]) {
    try {
      if (changes.length > 0) localStorage.setItem(journal, JSON.stringify(changes));
      else localStorage.removeItem(journal);
      hasJournal = changes.length > 0;
      return changes === own;
    } catch {
      // It is full, or switched off.
    }
  }
  return own.length === 0;
}

/** @type {Set<string>} other tabs' journals, which stay until the database has what they hold */
const taken = new Set();

function takeJournals() {
  try {
    for (const key of Object.keys(localStorage)) {
      if (!key.startsWith(journals) || key === journal || taken.has(key)) continue;
      /** @type {Change[]} */
      const changes = JSON.parse(localStorage.getItem(key) ?? "[]");
      const earlier = pending.filter((change) => change.isLeftOver).length;
      pending.splice(earlier, 0, ...changes.map((change) => ({ ...change, isLeftOver: true })));
      taken.add(key);
    }
  } catch {
    // It is switched off, so nothing was left there.
  }
}

/** @type {(value?: unknown) => void} */
let announce;
/** Settles once the database has been read, or has failed to be. */
export const firstRead = new Promise((resolve) => (announce = resolve));

async function run() {
  /** @type {Copy[]} */
  const copies = [];
  /** @type {unknown[]} */
  const causes = [];
  if (stale.has("")) takeJournals();
  for (const id of [...stale]) {
    stale.delete(id);
    await store.transact("readonly", (table) => table.games(id || undefined)).then(
      (games) => (id ? stored.set(id, games.get(id) ?? {}) : (stored = games)),
      (cause) => causes.push(cause) && stale.add(id));
  }
  pending = pending.filter(({ id, isWhole }) => !(isWhole && stored.has(id)));
  announce();
  // One game that does not fit must not hold up the others.
  for (const change of causes.length > 0 ? [] : [...pending]) {
    copies.push(...await commit(change).catch((cause) => (causes.push(cause), [])));
  }
  const isFull = causes.some((cause) => cause instanceof DOMException && cause.name === "QuotaExceededError");
  failure = isFull ? "full" : causes.length > 0 ? "refused" : "";
  if (failure || hasJournal) writeJournal();
  if (!failure) for (const key of taken) localStorage.removeItem(key);
  if (!failure) taken.clear();
  clearTimeout(retry);
  if (failure || stale.size > 0) retry = setTimeout(sync, failure ? retryAfter : 0);
  for (const listener of listeners) listener(copies);
}

let running = Promise.resolve();
/** @type {Promise<void> | undefined} */
let waiting;

/** Reads what other tabs have changed, and writes what this one has. */
export function sync() {
  const start = () => {
    waiting = undefined;
    return run();
  };
  return (waiting ??= running = running.then(start, start));
}

/** @param {(copies: Copy[]) => void} listener is called when the games may have changed */
export function onGames(listener) {
  listeners.push(listener);
}

tabs.onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
  stale.add(data);
  void sync();
};
addEventListener("pagehide", writeJournal);
addEventListener("beforeunload", (event) => writeJournal() || event.preventDefault());
// A phone closes a hidden tab with no warning, and a sleeping tab may miss what the others say.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return writeJournal();
  stale.add("");
  void sync();
});
