// Where work is kept: in the browser's storage between visits, in its history for Back, and in the address.
//
// Storage holds one piece of work for each rule file. Work that came from somewhere else, and would replace
// one, is a guest: it lives in its tab's history alone until the designer says to keep it.

import { byId, messageOf, one, say } from "./dom.js";
import { pack, parseWork, unpack } from "./link.js";
import { attempt, choose, notify } from "./notice.js";
import { clearResults } from "./results.js";
import { openWork, served } from "./rules.js";
import { beyond, changed, desk, facts, inHand, isSite, onChange, query, same } from "./state.js";

/** @typedef {import("./link.js").Work} Work */

const shelf = `riposte ${new URL(".", location.href).pathname} `;
const usualRules = query.get("rules") ?? "";

/** Why the work on the page is not being kept, or "". */
let guest = "";
/** Steps in history share an era until their files are replaced. Back within one leaves typed rules alone. */
let era = Math.random();
let writing = 0;
let isOpen = false;
/** What this tab last stored, so that it writes only what it has changed. */
let stored = { slot: "", json: "" };
/** @type {Element | undefined} the Undo button, which holds only until the next step */
let undo;

/**
 * The name that a piece of work is kept under.
 * @param {Work} work
 */
export const slotOf = (work) => facts.served?.join(" ") ?? work.own.rules?.name ?? `${new URLSearchParams(work.query).get("rules") ?? usualRules}.star`;

/** @returns {Work} */
export function current() {
  const played = desk.played && !same(desk.played, inHand()) ? beyond(desk.played, desk.saved) : undefined;
  const pinned = (query.has("pin") && desk.pinned) || undefined; // whole, since the saved files may change
  return { query: String(query), own: desk.own, played, pinned, base: desk.own.rules && desk.base, stamp: served.stamp };
}

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(shelf + key) ?? "";
  } catch {
    return ""; // storage is switched off, which store reports
  }
}

/** @param {string} slot */
export function kept(slot) {
  try {
    return parseWork(read(`work ${slot}`));
  } catch {
    return null;
  }
}

/** The names that work is kept under. */
export function slots() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(`${shelf}work `) ? [key.slice(`${shelf}work `.length)] : [])).sort();
  } catch {
    return [];
  }
}

/** @param {string} slot */
export const forget = (slot) => localStorage.removeItem(`${shelf}work ${slot}`);

function store() {
  const work = current();
  const now = { slot: slotOf(work), json: JSON.stringify(work) };
  if (guest || (now.slot === stored.slot && now.json === stored.json)) return;
  try {
    localStorage.setItem(`${shelf}work ${now.slot}`, now.json);
    localStorage.setItem(`${shelf}last`, now.slot);
    stored = now;
  } catch {
    setGuest("This browser has no room to keep this work, or may not. Download it before you close the tab.");
  }
}

/** @param {string} why */
function setGuest(why) {
  guest = why;
  byId("guest").hidden = !why;
  say(one("#guest span", HTMLElement), why);
}

/** An address for the work as it is. It ends in tooLong if it cannot carry it. */
export async function link() {
  const work = current();
  work.pinned &&= beyond(work.pinned, desk.saved);
  // A web host is sent a query but never a fragment, so the static site keeps everything in the latter.
  if (isSite) return `${location.origin}${location.pathname}#${await pack(work)}`;
  const hasFiles = Object.keys({ ...work.own, ...work.pinned }).length > 0;
  return `${location.origin}/?${work.query}${hasFiles ? `#${await pack({ ...work, query: "" })}` : ""}`;
}

const entry = () => ({ work: current(), era, guest });

function remember() {
  if (!isOpen) return;
  store();
  // Browsers limit how often the address may be rewritten.
  clearTimeout(writing);
  const mine = (writing = setTimeout(async () => {
    const address = await link();
    if (mine === writing) history.replaceState(entry(), "", address);
  }, 150));
}

function stopWriting() {
  clearTimeout(writing);
  writing = 0;
}

/**
 * Makes the view as it is a place that Back returns to. Call it before a change.
 * @param {boolean} [replacesFiles]
 */
export function step(replacesFiles) {
  if (!isOpen) return;
  if (undo?.isConnected) notify("");
  stopWriting();
  history.replaceState(entry(), "");
  if (replacesFiles) era = Math.random();
  history.pushState(entry(), "");
}

/**
 * Makes a change that loses something, and offers to undo it.
 * @param {string} said
 * @param {() => unknown} change
 * @param {boolean} [replacesFiles]
 */
export function undoably(said, change, replacesFiles) {
  step(replacesFiles);
  undo = notify(said, { Undo: () => history.back() });
  attempt(change);
  changed();
}

/**
 * @param {Work} work
 * @param {string} why it is a guest, or ""
 */
export async function open(work, why) {
  stopWriting();
  await openWork(work, () => {
    setGuest(why);
    isOpen = true;
  });
}

/**
 * The work that a visit starts with, and that a guest gives way to.
 * @returns {Work}
 */
function ownWork() {
  const asked = { query: String(query), own: {} };
  if (isSite) return kept(read("last")) ?? asked;
  const { own = {}, base, played } = kept(slotOf(asked)) ?? {};
  return { ...asked, own, base, played };
}

/**
 * Opens work from a link or a file, as a guest if the designer has any that it would replace or hide.
 * @param {Work} work
 */
export async function visit(work) {
  /** @param {Work} some */
  const held = (some) => [...new URLSearchParams(some.query)].filter(([key]) => !["tab", "pane", "rules"].includes(key)).sort().join("\n");
  /** @param {Work | null} mine */
  const differs = (mine) => mine && (held(mine) || Object.keys(mine.own).length > 0) && (held(mine) !== held(work) || !same(mine.own, work.own));
  const isGuest = facts.path || differs(kept(slotOf(work))) || differs(kept(read("last")));
  await open({ ...work, base: "" }, isGuest ? "This came from a link or a file. Your own work is untouched." : "");
  if (work.stamp && work.stamp !== served.stamp && !work.own.rules) {
    notify(`This was made with another version of ${inHand().rules.name}, so its figures may have been different.`);
  }
}

/** Opens what the history entry holds or, if it is a new one, what its address does. */
async function arrive() {
  stopWriting();
  if (undo?.isConnected) notify("");
  /** @type {ReturnType<entry> | null} */
  const state = history.state;
  if (state) {
    // An entry's own files count only for a guest, and to undo their replacement. Otherwise there are newer ones.
    const isSameEra = isOpen && state.era === era;
    const isUndoing = isOpen && !guest && slotOf(state.work) === slotOf(current());
    const newer = isSameEra ? current() : !state.guest && !isUndoing && kept(slotOf(state.work));
    const why = isSameEra ? guest : state.guest;
    era = state.era;
    return open(newer ? { ...state.work, own: newer.own, base: newer.base, played: newer.played } : state.work, why);
  }
  era = Math.random();
  const fragment = location.hash.slice(1);
  if (fragment === "" || fragment === "results") {
    return isSite && location.search ? visit({ query: location.search.slice(1), own: {} }) : open(ownWork(), "");
  }
  try {
    const work = await unpack(fragment);
    await visit(isSite ? work : { ...work, query: String(query) });
  } catch (cause) {
    await open(ownWork(), "");
    const answer = await choose(`${messageOf(cause)} Nothing in it was opened. Ask its sender for a file instead: Download, then “This work, as one file”.`, "Open a file…");
    if (answer) byId("picker").click();
  }
}

export async function startKeeping() {
  onChange(remember);
  addEventListener("popstate", () => attempt(arrive));
  addEventListener("storage", ({ key }) => {
    const theirs = key === `${shelf}work ${stored.slot}` && kept(stored.slot);
    if (theirs && !guest && !same(beyond(theirs.own, desk.saved), desk.own)) {
      setGuest("These rules have been edited in another tab, so what you see here is no longer being kept.");
      changed();
    }
  });
  byId("guest-leave").addEventListener("click", () => {
    const mine = (isSite ? kept(read("last")) : kept(slotOf(current()))) ?? { query: `rules=${query.get("rules")}`, own: {} };
    step(true);
    attempt(() => open(mine, ""));
  });
  byId("guest-keep").addEventListener("click", async () => {
    const mine = kept(slotOf(current()))?.own ?? {};
    const names = Object.values(beyond(mine, desk.own)).map((file) => file.name).join(" and ");
    if (names && !(await choose(`This replaces the ${names} that you were working on in this browser.`, "Replace it"))) return;
    stored = { slot: "", json: "" };
    setGuest("");
    changed();
  });
  // The figures that came with the page are for its usual rules, as they stand.
  const first = history.state?.work ?? ownWork();
  if (isSite && (((location.hash || location.search) && !history.state) || first.query !== String(query) || Object.keys(first.own).length > 0)) clearResults();
  try {
    await arrive();
  } catch (cause) {
    if (!isSite) throw cause;
    notify(messageOf(cause)); // such as a rule set that this version no longer has
    await open({ query: `rules=${usualRules}`, own: {} }, "");
  }
}
