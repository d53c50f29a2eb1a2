// A game as the parts that are stored, compared and undone one by one: its name, each file, each setting, and the pin.

/**
 * @typedef {import("./state.js").Work} Work
 * @typedef {import("./state.js").Files} Files
 * @typedef {import("./store.js").Parts} Parts
 */

/** @type {WeakMap<object, string>} a table may be megabytes, and is spelled again at each keystroke */
const spelled = new WeakMap();

/**
 * Equal files are spelled alike.
 * @param {import("./state.js").File} file
 */
function spell(file) {
  const { name, text, data, sheet, columns } = file;
  const json = spelled.get(file) ??
    JSON.stringify({ name, text, data, sheet: sheet || undefined, columns: columns || undefined });
  spelled.set(file, json);
  return json;
}

/**
 * @param {Work} work
 * @returns {Parts}
 */
export function toParts({ name = "", query, own, played = {}, pinned = {}, base, stamp }) {
  const keys = new URLSearchParams(query);
  /** @type {Parts} */
  const parts = { name, ...(base && { base }), ...(stamp && { stamp }) };
  for (const key of keys.keys()) parts[`key ${key}`] = JSON.stringify(keys.getAll(key));
  for (const [kind, file] of Object.entries(own)) parts[`own ${kind}`] = spell(file);
  for (const [kind, file] of Object.entries(played)) parts[`played ${kind}`] = spell(file);
  // The pinned settings and files are one part, since half of each of two pins would be neither.
  const files = Object.keys(pinned).sort().map((kind) => `"${kind}":${spell(pinned[kind])}`);
  if (keys.has("pin")) parts.pin = `[${parts["key pin"]},{${files}}]`;
  delete parts["key pin"];
  return parts;
}

/**
 * @param {Parts} parts
 * @returns {Work}
 */
export function fromParts(parts) {
  /** @param {string} prefix */
  const under = (prefix) => Object.entries(parts).filter(([part]) => part.startsWith(prefix))
    .map(([part, json]) => [part.slice(prefix.length), JSON.parse(json)]);
  const [pin = [], pinned] = JSON.parse(parts.pin ?? "[]");
  const keys = new URLSearchParams();
  for (const [key, values] of [...under("key "), ["pin", pin]]) for (const value of values) keys.append(key, value);
  const played = Object.fromEntries(under("played "));
  return {
    name: parts.name, query: String(keys), own: Object.fromEntries(under("own ")),
    played: Object.keys(played).length > 0 ? played : undefined, pinned, base: parts.base, stamp: parts.stamp,
  };
}

/**
 * @param {Parts} some
 * @param {Parts} others
 */
export const differing = (some, others) =>
  Object.keys({ ...some, ...others }).filter((part) => some[part] !== others[part]);

/**
 * @param {Parts} parts
 * @param {string[]} names of those to take, or to remove, as the others have them
 * @param {Parts} others
 */
export const withParts = (parts, names, others) => Object.fromEntries(
  Object.entries({ ...parts, ...Object.fromEntries(names.map((part) => [part, others[part]])) })
    .filter(([, text]) => text !== undefined));

/** @param {string} part */
export const isOwnFile = (part) => part.startsWith("own ");

/**
 * The pin, or a key with a dot. The other keys say what is in sight, which each tab has its own way.
 * @param {string} part
 */
export const isSetting = (part) => part === "pin" || /^key .*\./.test(part);

/**
 * What a designer has made: files, settings and the pin.
 * @param {string} part
 */
export const isMade = (part) => isOwnFile(part) || isSetting(part);

/**
 * @param {Parts} some
 * @param {Parts} others
 */
export const isSameGame = (some, others) =>
  !differing(some, others).some((part) => isMade(part) || (part === "key rules" && !some["own rules"]));
