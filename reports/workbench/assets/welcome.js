// The first screen, and the questions that start a game.

import { attempt } from "./notice.js";
import { send } from "./server.js";

/** @typedef {(name: string, text: string) => unknown} Begin opens rules as a new game. The name has no .star */

/** @type {Begin} */
let begin;

/** Offers the ways to start a game. */
export function openStart() {
  attempt(async () => begin("My game", await (await send("/examples/starter")).text()));
}

/** @param {Begin} opener */
export function startWelcome(opener) {
  begin = opener;
}
