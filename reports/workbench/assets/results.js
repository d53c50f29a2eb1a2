// The live results.

import { hearControls } from "./controls.js";
import { alarm, all, byId } from "./dom.js";
import { showMarks } from "./editor.js";
import { asking, desk } from "./state.js";
import { Channel, failureOf, fill } from "./stream.js";
import { showLineup } from "./teams.js";
import { changeOffers } from "./tune.js";
import { Working } from "./working.js";

/**
 * How long, in milliseconds, a request may wait for its numbers before a newer
 * one cancels it. With none, a steady drag would cancel every answer.
 */
const grace = 80;

const results = new Channel("/results");
const working = new Working(byId("working"), () => {
  results.cancel();
  hear({ done: true, error: "You stopped the work. Change a setting to start it again." });
});

let asked = "";
let pinnedThen = desk.pinned;
let graceTimer = 0;

const wanted = () => asking("pin", "foe");
const isCurrent = () => asked === String(wanted()) && pinnedThen === desk.pinned;

function endGrace() {
  clearTimeout(graceTimer);
  graceTimer = 0;
  showResults();
}

/** @param {import("./stream.js").Message} message */
function hear(message) {
  if (message.lineup) { // it comes before any numbers, so the grace goes on
    if (!isCurrent()) return;
    showLineup(message.lineup);
    changeOffers(() => fill(message));
    return hearControls(message.values, {});
  }
  fill(message);
  working.hear(message);
  if (message.values) hearControls(message.values, {});
  if (message.done) {
    hearControls(undefined, message.problems ?? {});
    alarm("failure", failureOf(message));
    showMarks("play", desk.played?.rules.text ?? "", message.marks ?? []);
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
  if (graceTimer || !desk.played) return;
  graceTimer = setTimeout(endGrace, grace);
  asked = String(wanted());
  pinnedThen = desk.pinned;
  working.begin();
  void results.ask(wanted(), hear);
}

/** Makes the results out of date, for when the rules themselves have changed. */
export function forgetResults() {
  results.cancel();
  asked = "";
}

/** Takes away results and controls that are for other rules altogether. */
export function clearResults() {
  for (const part of all(".live, [data-answer]", HTMLElement)) part.replaceChildren();
  alarm("failure", "");
  document.body.classList.add("unready");
}
