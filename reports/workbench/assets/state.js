// The view: the query of the page's address, and the files that it is about. view.go reads the same.

/**
 * @typedef {{name: string, text?: string, data?: string, sheet?: string, columns?: string}} File rules as text, or a table in base 64
 * @typedef {Record<string, File>} Files by kind: "rules", or a kind of table
 * @typedef {{name: string, of: string, use: string, meaning: string}} Word
 */

/**
 * What page.go says of the workbench. The path is that of the rule file that can be saved, or "".
 * Only the static site has an engine: its size in bytes.
 * @type {{reserved: string[], tables: string[], words: Word[], examples: string[], served: string[] | null, path: string, nonce: string, engine: number}}
 */
export const facts = JSON.parse(document.body.dataset.facts ?? "");
export const isSite = facts.engine > 0;

const reserved = new Set(facts.reserved);

/** The server has spelled it properly, so each setting matches a control. */
export const query = new URLSearchParams(document.body.dataset.address);

/** Each set of files is replaced, never changed, so it can be compared by identity. */
export const desk = {
  /** @type {Files} as built in, or on disk */
  saved: {},
  /** @type {Files} the page's own, which lie over those */
  own: {},
  /** The saved rule text that the page's own was edited from. */
  base: "",
  /** @type {Files | null} the last that had no mistake, which the results are for; null until they are known */
  played: null,
  /** @type {Files | null} */
  pinned: null,
};

const parts = /** @type {const} */ (["name", "text", "data", "sheet", "columns"]);

/** @returns {Files} those in the editor, good or not */
export const inHand = () => ({ ...desk.saved, ...desk.own });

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

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Tells everyone that the view has been edited. */
export function changed() {
  for (const listener of listeners) listener();
}

/** @param {string} text */
export function replaceQuery(text) {
  for (const key of new Set(query.keys())) query.delete(key);
  for (const [key, value] of new URLSearchParams(text)) query.append(key, value);
}

/** The changed settings, as paths and values. */
export const settings = () => [...query].filter(([key]) => !reserved.has(key));

/**
 * The query that decides an answer: the rules, the settings, and some other keys.
 * @param {string[]} keys
 */
export function asking(...keys) {
  const some = new URLSearchParams([...query].filter(([key]) => key === "rules" || keys.includes(key) || !reserved.has(key)));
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
  query.delete(key);
  for (const value of values) query.append(key, value);
}

/** @param {[string, string][]} next */
export function replaceSettings(next) {
  for (const [path] of settings()) query.delete(path);
  for (const [path, value] of next) query.set(path, value);
}

export const pinned = () => query.getAll("pin").filter(Boolean);

export function pin() {
  const texts = settings().map(([path, value]) => `${path}=${value}`);
  setAll("pin", texts.length > 0 ? texts : [""]); // an empty pin is the defaults
  desk.pinned = desk.played;
}
