// The files in hand: checking them as they are edited, taking their controls, and following the disk.

import { adoptControls } from "./controls.js";
import { alarm, all, byId, messageOf, one } from "./dom.js";
import { offerWords, showMarks, showText } from "./editor.js";
import { forgetPanels } from "./panels.js";
import { clearResults, forgetResults } from "./results.js";
import { send } from "./server.js";
import { beyond, changed, desk, inHand, query, replaceQuery, same } from "./state.js";
import { loadTune } from "./tune.js";

/**
 * As editor.go writes them.
 * @typedef {import("./state.js").Files} Files
 * @typedef {{line: number, column: number, severity: "error" | "warning", message: string}} Mark
 * @typedef {{version: string, mistake: string, text?: string, marks: Mark[], words?: import("./state.js").Word[]}} Checked
 * @typedef {{stamp: string, mistake: string, saved: Files, good: Files}} Status
 */

/** In milliseconds: how long typing must pause before the rules are played, and how often the disk is looked at. */
const typingPause = 250;
const followEvery = 400;

/** The served files, as they were last heard of. */
export let served = /** @type {Status} */ ({ stamp: "", mistake: "", saved: {}, good: {} });
let checking = new AbortController();
let typing = 0;
/** Counts the pieces of work that have been opened, so that an answer about an earlier one is dropped. */
let opened = 0;
let isOpening = true;

/**
 * @param {string} rules
 * @param {boolean} withFiles
 * @returns {Promise<Status>}
 */
const status = async (rules, withFiles) => (await send(`/status?${new URLSearchParams({ rules })}${withFiles ? "&files" : ""}`)).json();

/** @param {Status} now */
function hearSaved(now) {
  served = now;
  desk.saved = now.saved;
  desk.own = beyond(desk.own, desk.saved);
  if (!desk.own.rules) desk.base = desk.saved.rules.text ?? "";
}

function forgetAnswers() {
  forgetResults();
  forgetPanels();
}

/**
 * Makes some files the ones that are played, with their controls.
 * @param {Files} files
 * @param {AbortSignal} signal
 */
async function play(files, signal) {
  const asked = String(query);
  const markup = await (await send(`/?${asked}`, { files, pinned: desk.pinned }, signal)).text();
  signal.throwIfAborted();
  const page = new DOMParser().parseFromString(markup, "text/html");
  if (asked === String(query)) replaceQuery(page.body.dataset.address ?? "");
  desk.played = files;
  if (query.has("pin")) desk.pinned ??= files;
  document.title = page.title;
  document.body.classList.remove("unready");
  if (document.body.dataset.version !== page.body.dataset.version) {
    document.body.dataset.version = page.body.dataset.version;
    for (const part of all("[data-of-rules]", HTMLElement)) part.replaceWith(one(`#${part.id}`, HTMLElement, page));
    adoptControls(page);
  }
  loadTune();
  forgetAnswers();
  changed();
}

/**
 * Checks the files in hand, and plays them if they are good.
 * @param {Files[]} [instead] to play if they are not, the first of the same name that works
 */
export async function check(instead = []) {
  clearTimeout(typing);
  checking.abort();
  const { signal } = (checking = new AbortController());
  const files = inHand();
  let mistake = "";
  try {
    /** @type {Checked} */
    const checked = await (await send("/check", { files }, signal)).json();
    signal.throwIfAborted();
    mistake = checked.mistake;
    showMarks("check", files.rules.text ?? "", checked.marks);
    if (!mistake) offerWords(checked.words ?? []);
    if (!mistake && !(desk.played && same(files, desk.played))) await play(files, signal);
  } catch (cause) {
    mistake = messageOf(cause);
  }
  for (const fallback of [...instead, served.good]) {
    if (!desk.played && fallback.rules.name === files.rules.name) await play(fallback, signal).catch(() => {});
  }
  if (!desk.played && !signal.aborted) {
    clearResults();
    changed();
    document.body.ariaBusy = "false";
  }
  // Files that cannot be read at all are missing from those in hand, and so is their mistake.
  if (!signal.aborted) alarm("mistake", mistake || (same(files, desk.saved) ? served.mistake : ""));
}

/**
 * Replaces the page's own files.
 * @param {Files} own
 */
export function setOwn(own) {
  desk.own = own;
  hearSaved(served);
  showText(inHand().rules.text ?? "");
  changed();
  return check();
}

/** @param {string} text the editor's */
export function hearTyping(text) {
  desk.own = { ...desk.own, rules: { name: inHand().rules.name, text } };
  hearSaved(served);
  changed();
  clearTimeout(typing);
  typing = setTimeout(check, typingPause);
}

/**
 * Puts a piece of work on the page. It changes nothing if its rule set is not served.
 * @param {import("./link.js").Work} work
 * @param {() => void} arrive is called as the work takes its place
 */
export async function openWork(work, arrive) {
  const mine = ++opened;
  const before = String(query);
  isOpening = true;
  try {
    const now = await status(new URLSearchParams(work.query).get("rules") ?? "", true);
    if (mine !== opened) return;
    // A slider may be moved while the static site's engine is on its way.
    if (work.query !== before) replaceQuery(work.query);
    const isAnother = desk.saved.rules?.name !== now.saved.rules.name || inHand().rules.name !== (work.own.rules ?? now.saved.rules).name;
    Object.assign(desk, { own: work.own, base: work.base ?? "", played: null, pinned: query.has("pin") ? { ...now.good, ...work.pinned } : null });
    hearSaved(now);
    arrive();
    forgetResults();
    document.body.ariaBusy = "true";
    showText(inHand().rules.text ?? "", isAnother);
    await check(work.played && [{ ...now.good, ...work.played }]);
  } finally {
    if (mine === opened) isOpening = false;
  }
}

/** Takes the served files as they now are. */
export async function reread() {
  const mine = opened;
  const now = await status(query.get("rules") ?? "", true);
  if (mine !== opened) return;
  hearSaved(now);
  await setOwn(desk.own);
}

/** Polls, since a connection held open by each tab would soon use up the browser's few. */
export async function follow() {
  try {
    const now = await status(query.get("rules") ?? "", false);
    const wasStopped = !byId("stopped").hidden;
    if (wasStopped) forgetAnswers();
    if (!isOpening && (wasStopped || now.stamp !== served.stamp || now.mistake !== served.mistake)) await reread();
    byId("stopped").hidden = true;
  } catch {
    byId("stopped").hidden = false;
  }
  setTimeout(follow, followEvery);
}
