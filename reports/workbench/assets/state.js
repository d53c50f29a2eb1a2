// The view, kept as the query of the page's address. view.go reads the same keys.

const reserved = new Set(["rules", "pin", "foe", "tab", "fight", "search", "target", "across"]);

/** The server has spelled it properly, so each setting matches a control. */
export const query = new URLSearchParams(document.body.dataset.address);

/** @type {(() => void)[]} */
const listeners = [];
let writing = 0;

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Tells everyone that the query has been edited. */
export function changed() {
  // Browsers limit how often the address may be rewritten.
  clearTimeout(writing);
  writing = setTimeout(() => history.replaceState(null, "", link()), 150);
  for (const listener of listeners) listener();
}

export const link = () => `${location.origin}/?${query}`;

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
}
