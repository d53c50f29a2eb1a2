// The one way to the routes of workbench.go, whether a server or a Web Worker runs them.

import { desk, isSite, query } from "./state.js";

const carrier = isSite ? import("./engine.js").then((engine) => engine.ask) : Promise.resolve(fetch.bind(window));

/** The body that makes a route answer for the files that are being played. */
export function viewed() {
  if (!desk.played) throw new Error("The rules have a mistake, or are still loading.");
  return { files: desk.played, pinned: query.has("pin") ? desk.pinned : null };
}

/**
 * Fails with the server's own words, unless the answer is good or a conflict.
 * @param {string} address from the root, as in /results?a.hp=3
 * @param {object} [body] makes it a POST
 * @param {AbortSignal} [signal]
 */
export async function send(address, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await (await carrier)(address, { ...post, signal }).catch((cause) => {
    if (!(cause instanceof TypeError)) throw cause; // which is how fetch fails, in each browser's own words
    throw new Error(isSite ? "The simulator could not be loaded." : "The workbench is not answering.");
  });
  if (!response.ok && response.status !== 409) throw new Error(await response.text());
  return response;
}
