// A piece of work as the fragment of a link, and as a file. Both come from strangers, so both are checked.

import { facts } from "./state.js";

/**
 * @typedef {import("./state.js").Files} Files
 * @typedef {object} Work a view, with only those files that differ from the saved ones
 * @property {string} query
 * @property {Files} own
 * @property {Files} [played] where the own ones have a mistake
 * @property {Files} [pinned]
 * @property {string} [base] the saved rule text that the own was edited from
 * @property {string} [stamp] of the saved files that it was made over
 */

const prefix = "v1.";
/** In characters. Browsers take more, but mail and chat programs cut links short. */
export const longestLink = 16_000;
/** In bytes, as for a request in guard.go. */
export const largestWork = 24 << 20;
/** Stands in the address bar for work that is too large for a link. */
export const tooLong = `${prefix}long`;

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @param {Work} work */
export async function pack(work) {
  // The checksum of this format tells when a link has been cut or changed.
  const packed = new Blob([JSON.stringify({ ...work, base: undefined })]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (bytes.length * 4 / 3 > longestLink) return tooLong;
  return prefix + toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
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
    return parseWork(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text());
  } catch {
    throw new Error("This link is damaged: most likely it was cut short on its way.");
  }
}

/**
 * Takes from some JSON only what a piece of work has, and only with the right types.
 * @param {string} json
 * @returns {Work}
 */
export function parseWork(json) {
  if (json.length > largestWork) throw new Error("it is too large");
  const { query, own, played, pinned, base, stamp } = JSON.parse(json);
  /** @param {unknown} value */
  const text = (value) => {
    if (typeof value !== "string") throw new Error("it is not a piece of work");
    return value;
  };
  /** @param {Files} files */
  const checked = (files) => Object.fromEntries(Object.entries(files).map(([kind, file]) => {
    if (kind === "rules") return [kind, { name: text(file.name), text: text(file.text ?? "").replace(/\r\n?/g, "\n") }];
    if (!facts.tables.includes(kind)) throw new Error("it has a kind of table that this workbench does not know");
    return [kind, { name: text(file.name), data: text(file.data ?? ""), sheet: text(file.sheet ?? ""), columns: text(file.columns ?? "") }];
  }));
  return {
    query: text(query), own: checked(own), played: played && checked(played), pinned: pinned && checked(pinned),
    base: text(base ?? ""), stamp: text(stamp ?? ""),
  };
}
