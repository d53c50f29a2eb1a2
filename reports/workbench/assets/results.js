// The live results, and the one logged fight.

import { hearControls } from "./controls.js";
import { alarm, all, byId, say } from "./dom.js";
import { asking, query } from "./state.js";
import { Channel, fill } from "./stream.js";

/**
 * How long, in milliseconds, a request may wait for its numbers before a newer
 * one cancels it. With none, a steady drag would cancel every answer.
 */
const grace = 80;

const results = new Channel("/results");
const log = new Channel("/log");

let asked = "";
let logged = "";
let graceTimer = 0;

const wanted = () => asking("pin", "foe");
const isCurrent = () => asked === String(wanted());

function endGrace() {
  clearTimeout(graceTimer);
  graceTimer = 0;
  showResults();
}

/** @param {import("./stream.js").Message} message */
function hear(message) {
  fill(message);
  if (message.values) hearControls(message.values, {});
  if (message.done) {
    hearControls(undefined, message.problems ?? {});
    alarm("failure", [message.error ?? "", ...Object.values(message.problems ?? {})].join(" ").trim());
    document.body.ariaBusy = "false";
  } else {
    alarm("failure", "");
  }
  endGrace();
}

/** Asks for the results, unless they are those already asked for. */
export function showResults() {
  if (isCurrent()) return;
  for (const part of all(".live", HTMLElement)) part.classList.add("stale");
  document.body.ariaBusy = "true";
  if (graceTimer) return;
  graceTimer = setTimeout(endGrace, grace);
  asked = String(wanted());
  void results.ask(wanted(), hear);
}

export function showLog() {
  const fight = asking("fight");
  if (query.get("tab") !== "fight" || logged === String(fight)) return;
  logged = String(fight);
  byId("log").classList.add("stale");
  void log.ask(fight, (message) => {
    fill(message);
    if (message.done) say(byId("log-error"), message.error ?? "");
  });
}

/** Makes every answer out of date, for when the rules themselves have changed. */
export function forgetResults() {
  asked = logged = "";
}
