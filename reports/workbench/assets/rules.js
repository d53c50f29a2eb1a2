// The files in hand: checking them as they are edited, taking their controls, and following the disk.

import { adoptControls } from "./controls.js";
import { alarm, all, byId, messageOf, one } from "./dom.js";
import { offerWords, showMarks, showText } from "./editor.js";
import { forgetPanels } from "./panels.js";
import { clearResults, forgetResults } from "./results.js";
import { send } from "./server.js";
import { changed, desk, edit, inHand, query, replaceQuery, same, update } from "./state.js";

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

/** @type {Status | null} the served files, as they were last heard of; null while a game is being opened */
let served = null;
/** @type {Files} those that the editor and the last check were given */
let shown = {};
let checking = new AbortController();
let typing = 0;
/** Counts the games that have been opened, so that an answer about an earlier one is dropped. */
let opened = 0;

/**
 * @param {string} rules
 * @param {boolean} withFiles
 * @returns {Promise<Status>}
 */
export const status = async (rules, withFiles) =>
  (await send(`/status?${new URLSearchParams({ rules })}${withFiles ? "&files" : ""}`)).json();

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
  update({ played: files });
  document.title = page.title;
  document.body.classList.remove("unready");
  if (document.body.dataset.version !== page.body.dataset.version) {
    document.body.dataset.version = page.body.dataset.version;
    for (const part of all("[data-of-rules]", HTMLElement)) part.replaceWith(one(`#${part.id}`, HTMLElement, page));
    adoptControls(page);
  }
  forgetAnswers();
  changed();
}

/**
 * @param {Files} files
 * @param {AbortSignal} signal
 * @returns {Promise<Checked>}
 */
const examine = async (files, signal) => (await send("/check", { files }, signal)).json();

/** Checks the files in hand, and plays them if they are good, or else the last that were. */
async function check() {
  clearTimeout(typing);
  checking.abort();
  if (!served) return;
  const { signal } = (checking = new AbortController());
  const [files, { good, mistake: onDisk }] = [inHand(), served];
  const isSaved = same(files, desk.saved);
  let mistake = "";
  try {
    const checked = await examine(files, signal);
    signal.throwIfAborted();
    mistake = checked.mistake;
    showMarks("check", files.rules.text ?? "", checked.marks);
    if (!mistake) offerWords(checked.words ?? []);
    if (!mistake && !(desk.played && same(files, desk.played))) await play(files, signal);
    const earlier = desk.playedBefore ?? (isSaved ? good : null);
    if (!desk.played && earlier && !(await examine(earlier, signal)).mistake) await play(earlier, signal);
  } catch (cause) {
    mistake ||= messageOf(cause);
  }
  if (signal.aborted) return;
  if (!desk.played) {
    clearResults();
    changed();
    document.body.ariaBusy = "false";
  }
  // Files that cannot be read at all are missing from those in hand, and so is their mistake.
  alarm("mistake", mistake || (isSaved ? onDisk : ""));
}

/** @param {boolean} [isAnotherFile] */
function showInEditor(isAnotherFile) {
  const { rules } = (shown = inHand());
  // What was typed before the rules arrived would take their place.
  const wasEmpty = byId("editor").inert;
  byId("editor").inert = !rules;
  showText(rules?.text ?? "", isAnotherFile || wasEmpty);
}

/** Follows a change of the files in hand that was not typed. */
export function showRules() {
  if (same(shown, inHand())) return;
  showInEditor();
  void check();
}

/** @param {string} text the editor's */
export function hearTyping(text) {
  if (!inHand().rules) return;
  edit(() => {
    update({ own: { ...desk.own, rules: { name: inHand().rules.name, text } } });
    shown = inHand();
  });
  clearTimeout(typing);
  typing = setTimeout(check, typingPause);
}

/** Shows and plays a game that has just been opened. */
export function loadRules() {
  opened++;
  served = null;
  checking.abort();
  forgetAnswers();
  alarm("mistake", "");
  document.body.ariaBusy = "true";
  showInEditor(true);
  changed();
  return reread();
}

/** Takes the served files as they now are. */
export async function reread() {
  const mine = opened;
  const now = await status(query.get("rules") ?? "", true);
  if (mine !== opened) return;
  // A link holds only the files that differ from the served ones.
  if (!served) update({ pinned: desk.pinned && { ...now.good, ...desk.pinned } });
  if (!served) update({ playedBefore: desk.playedBefore && { ...now.good, ...desk.playedBefore } });
  served = now;
  update({ saved: now.saved, stamp: now.stamp });
  showInEditor();
  changed();
  await check();
}

/** Polls, since a connection held open by each tab would soon use up the browser's few. */
export async function follow() {
  try {
    const now = await status(query.get("rules") ?? "", false);
    const wasStopped = !byId("stopped").hidden;
    if (wasStopped) forgetAnswers();
    if (wasStopped || now.stamp !== served?.stamp || now.mistake !== served.mistake) await reread();
    byId("stopped").hidden = true;
  } catch {
    byId("stopped").hidden = false;
  }
  setTimeout(follow, followEvery);
}
