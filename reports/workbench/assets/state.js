// The game on the page: the query of its address, and the files that it is about. view.go reads the same.
// Only this module changes them. The others call it, and hear of each change through onChange.

/**
 * @typedef {{name: string, text?: string, data?: string, sheet?: string, columns?: string}} File rules as text, or a table in base 64
 * @typedef {Record<string, File>} Files by kind: "rules", or a kind of table
 * @typedef {{name: string, of: string, use: string, meaning: string}} Word
 *
 * @typedef {object} Work a game, as links, files and the browser hold it. Its files lie over the saved ones
 * @property {string} [name]
 * @property {string} query
 * @property {Files} own
 * @property {Files} [played] the last that had no mistake
 * @property {Files} [pinned]
 * @property {string} [base] the text on disk that the own rules were edited from
 * @property {string} [stamp] of the saved files that it was made over
 */

/**
 * What page.go says of the workbench. The path is that of the rule file that can be saved, or "". First is the rule
 * set that it starts with, and isUsual says that nobody chose it. Only the static site has an engine: its size.
 * @type {{reserved: string[], tables: string[], words: Word[], examples: string[], served: string[] | null,
 *   path: string, first: string, isUsual: boolean, nonce: string, engine: number}}
 */
export const facts = JSON.parse(document.body.dataset.facts ?? "");
export const isSite = facts.engine > 0;

const reserved = new Set(facts.reserved);

/** The server has spelled it properly, so each setting matches a control. */
const keys = new URLSearchParams(document.body.dataset.address);
/** @type {Pick<URLSearchParams, "get" | "getAll" | "has" | "toString">} */
export const query = keys;

/** Each set of files is replaced, never changed, so it can be compared by identity. */
const held = {
  id: "",
  name: "",
  /** It is one of the designer's games, as an example or a link becomes at its first edit. */
  isMine: false,
  /** @type {Files} as built in, or on disk; none until they have been fetched */
  saved: {},
  stamp: "",
  /** @type {Files} the page's own, which lie over those */
  own: {},
  /** The saved rule text that the page's own was edited from. */
  base: "",
  /** @type {Files | null} the last that had no mistake, which the results are for; null until they are known */
  played: null,
  /** @type {Files | null} those that were played when the game was last open */
  playedBefore: null,
  /** @type {Files | null} */
  pinned: null,
};
/** @type {Readonly<typeof held>} */
export const desk = held;

const parts = /** @type {const} */ (["name", "text", "data", "sheet", "columns"]);

/** @returns {Files} those in the editor, good or not */
export const inHand = () => ({ ...desk.saved, ...desk.own });

/**
 * @param {string} kind
 * @returns {Files} the page's own, but for one
 */
export const without = (kind) => Object.fromEntries(Object.entries(desk.own).filter(([other]) => other !== kind));

/**
 * @param {Files} some
 * @param {Files} others
 * @returns {Files} those of some that others lack, or have differently
 */
export const beyond = (some, others) => Object.fromEntries(Object.entries(some).filter(([kind, file]) =>
  !others[kind] || parts.some((part) => (file[part] ?? "") !== (others[kind][part] ?? ""))));

/**
 * @param {Files} some
 * @param {Files} others
 */
export const same = (some, others) => Object.keys({ ...beyond(some, others), ...beyond(others, some) }).length === 0;

/** @param {Partial<typeof held>} changes */
export function update(changes) {
  Object.assign(held, changes);
  held.own = beyond(held.own, held.saved);
  if (!held.own.rules) held.base = held.saved.rules?.text ?? "";
}

/** @returns {Work} */
export const current = () => ({
  name: desk.name, query: String(query), own: desk.own, played: desk.played ?? desk.playedBefore ?? undefined,
  pinned: (query.has("pin") && desk.pinned) || undefined, // whole, since the saved files may change
  base: facts.path && desk.own.rules ? desk.base : undefined, stamp: desk.stamp,
});

/** @param {Work} work another version of the game */
export function take({ name = "", query: text, own, pinned: files = {}, base = "" }) {
  replaceQuery(text);
  const isSamePin = desk.pinned && same(desk.pinned, files);
  update({ name, own, base, pinned: !query.has("pin") ? null : isSamePin ? desk.pinned : files });
}

/** @param {Work} work */
export const nameOf = (work) =>
  work.name || work.own.rules?.name.replace(/\.star$/i, "") || new URLSearchParams(work.query).get("rules") || "My game";

/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const stepListeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {() => void} listener is called before an edit that Back may undo */
export function onStep(listener) {
  stepListeners.push(listener);
}

/** Tells everyone that something has changed. */
export function changed() {
  for (const listener of listeners) listener();
}

/**
 * Makes a change of the designer's to the game.
 * @param {() => void} change
 * @param {boolean} [isSameStep] as the last, as in a drag
 */
export function edit(change, isSameStep) {
  if (!isSameStep) for (const listener of stepListeners) listener();
  change();
  held.isMine = true;
  changed();
}

/** @param {string} text */
export function replaceQuery(text) {
  for (const key of new Set(keys.keys())) keys.delete(key);
  for (const [key, value] of new URLSearchParams(text)) keys.append(key, value);
}

/** The changed settings, as paths and values. */
export const settings = () => [...keys].filter(([key]) => !reserved.has(key));

/**
 * The query that decides an answer: the rules, the settings, and some other keys.
 * @param {string[]} others
 */
export function asking(...others) {
  const some = new URLSearchParams([...keys].filter(([key]) => key === "rules" || others.includes(key) || !reserved.has(key)));
  some.sort();
  return some;
}

/**
 * Splits "path=value" at the first sign, since dice such as 6d6>=5 have one too.
 * @param {string} text
 * @returns {[string, string]}
 */
export function split(text) {
  const [path, ...value] = text.split("=");
  return [path, value.join("=")];
}

/**
 * @param {string} key
 * @param {string[]} values
 */
export function setAll(key, values) {
  keys.delete(key);
  for (const value of values) keys.append(key, value);
}

/**
 * @param {string} key
 * @param {string} value "" removes it
 */
export function setKey(key, value) {
  if (value) keys.set(key, value);
  else keys.delete(key);
}

/** @param {[string, string][]} next */
export function replaceSettings(next) {
  for (const [path] of settings()) keys.delete(path);
  for (const [path, value] of next) keys.set(path, value);
}

export const pinned = () => query.getAll("pin").filter(Boolean);

export function pin() {
  const texts = settings().map(([path, value]) => `${path}=${value}`);
  setAll("pin", texts.length > 0 ? texts : [""]); // an empty pin is the defaults
  held.pinned = desk.played ?? inHand();
}
