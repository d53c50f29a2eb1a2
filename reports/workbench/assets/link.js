// A game as a link, and as a file. Both come from strangers, so both are checked.

import { beyond, current, desk, facts, inHand, isSite, same } from "./state.js";

/**
 * @typedef {import("./state.js").Files} Files
 * @typedef {import("./state.js").Work} Work
 */

const prefix = "v1.";
/** In characters. Browsers take more, but mail and chat programs cut links short. */
export const longestLink = 16_000;
export const longestName = 80;
/** In bytes, as for a request in guard.go. */
export const largestWork = 24 << 20;
/** Stands in the address bar for work that is too large for a link. */
export const tooLong = `${prefix}long`;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const piece = 8192; // a call takes only so many arguments, and a call for each byte is slow
  let text = "";
  for (let at = 0; at < bytes.length; at += piece) text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + piece));
  return btoa(text);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @param {Work} work */
async function pack(work) {
  // The checksum of this format tells when a link has been cut or changed.
  const packed = new Blob([JSON.stringify({ ...work, base: undefined })]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (bytes.length * 4 / 3 > longestLink) return tooLong;
  return prefix + toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** An address for the game as it is. It ends in tooLong if it cannot carry it. */
export async function link() {
  const work = current();
  work.pinned &&= beyond(work.pinned, desk.saved);
  work.played &&= same(work.played, inHand()) ? undefined : beyond(work.played, desk.saved);
  // A web host is sent a query but never a fragment, so the static site keeps everything in the latter.
  if (isSite) return `${location.origin}${location.pathname}#${await pack(work)}`;
  const hasFiles = Object.keys({ ...work.own, ...work.pinned }).length > 0;
  return `${location.origin}/?${work.query}${hasFiles ? `#${await pack({ ...work, query: "" })}` : ""}`;
}

/**
 * @param {string} fragment
 * @returns {Promise<Work>}
 */
export async function unpack(fragment) {
  if (fragment === tooLong || fragment.length > 2 * longestLink) throw new Error("This link was too long to carry its rules and tables.");
  try {
    if (!fragment.startsWith(prefix)) throw new Error("it is not of this format");
    const bytes = fromBase64(fragment.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    const json = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
    if (json.length > largestWork) throw new Error("it is too large");
    return checkWork(JSON.parse(json));
  } catch {
    throw new Error("This link is damaged: most likely it was cut short on its way.");
  }
}

/**
 * Takes from what claims to be a game only what a game has, and only with the right types.
 * @param {Work} claimed
 * @returns {Work}
 */
export function checkWork({ name, query, own, played, pinned, base, stamp }) {
  /** @param {unknown} value */
  const text = (value) => {
    if (typeof value !== "string") throw new Error("it is not a game");
    return value;
  };
  /** @param {Files} files */
  const checked = (files) => Object.fromEntries(Object.entries(files).map(([kind, file]) => {
    if (kind === "rules") return [kind, { name: text(file.name), text: text(file.text ?? "").replace(/\r\n?/g, "\n") }];
    if (!facts.tables.includes(kind)) throw new Error("it has a kind of table that this workbench does not know");
    return [kind, { name: text(file.name), data: text(file.data ?? ""), sheet: text(file.sheet ?? ""), columns: text(file.columns ?? "") }];
  }));
  return {
    name: text(name ?? "").slice(0, longestName), query: text(query), own: checked(own),
    played: played ? checked(played) : undefined, pinned: pinned ? checked(pinned) : undefined,
    base: text(base ?? ""), stamp: text(stamp ?? ""),
  };
}
