// Opening a game, and keeping the open one: among the browser's games, in its history for Back, and in the address.
//
// An example, a link or a file is opened under a new id, so it can touch no other game. It joins the list when it
// is first edited. Back moves between games, and within one it restores settings and the pin, but never a file.

import { byId, messageOf } from "./dom.js";
import { add, firstRead, isListed, listed, newId, onGames, read, site, sync, write } from "./games.js";
import { checkWork, link, unpack } from "./link.js";
import { migrate } from "./migrate.js";
import { attempt, choose, notify } from "./notice.js";
import { differing, fromParts, isMade, isSameGame, isSetting, toParts, withParts } from "./parts.js";
import { clearResults } from "./results.js";
import { loadRules } from "./rules.js";
import { changed, current, desk, facts, inHand, isSite, nameOf, onChange, onStep, query, take, update } from "./state.js";

/**
 * @typedef {import("./state.js").Work} Work
 * @typedef {import("./store.js").Parts} Parts
 * @typedef {{id: string, era: string, parts: Parts}} Entry in history. Only a game that is not kept has its files there
 */

/** The query that the page came with, whose controls and figures it shows. */
const pageQuery = String(query);

/** @type {Parts | null} the open game as this tab last wrote or read it; null if it is not in the list */
let seen = null;
/** Steps in history share an era until another tab changes a setting, which Back must not undo. */
let era = "";
/** @type {Entry | null} the page before an edit that is under way */
let beforeStep = null;
let writing = 0;

/** @type {(value?: unknown) => void} */
let announce;
/** Settles once there is a game on the page. Its saved files and results may still be on their way. */
export const firstOpened = new Promise((resolve) => (announce = resolve));

/** @param {string} part */
const isKey = (part) => part.startsWith("key ") || part === "pin";
/** @param {string} part */
const isPlace = (part) => part === "key tab" || part === "key pane";
/** @param {string} part */
const isView = (part) => isKey(part) && !isSetting(part);

/**
 * @param {Parts} parts
 * @param {(part: string) => boolean} isWanted
 * @param {Parts} others
 */
const mixed = (parts, isWanted, others) => withParts(parts, differing(parts, others).filter(isWanted), others);

/** @returns {Entry} */
function entry() {
  const parts = toParts(current());
  return { id: desk.id, era, parts: seen ? mixed({}, isKey, parts) : parts };
}

function store() {
  const now = toParts(current());
  if (seen) {
    write(desk.id, seen, differing(seen, now).some(isMade) ? { ...now, used: String(Date.now()) } : now);
  } else {
    update({ name: read(add(now, desk.id)).name });
    now.name = desk.name;
    history.replaceState({ ...history.state, id: desk.id }, ""); // a reload may come before the address is written
  }
  seen = now;
}

function stopWriting() {
  clearTimeout(writing);
  writing = 0;
}

/** @param {Entry} left becomes a place that Back returns to */
function pushHistory(left) {
  history.replaceState(left, "");
  history.pushState(entry(), "");
}

function remember() {
  if (!desk.id) return;
  if (desk.isMine) store();
  const left = beforeStep;
  beforeStep = null;
  if (left && differing(left.parts, entry().parts).some(isSetting)) attempt(() => pushHistory(left));
  // Browsers limit how often the address may be rewritten.
  clearTimeout(writing);
  const mine = (writing = setTimeout(async () => {
    // A bookmark of the first screen should open the latest game, not this example.
    const isFirstScreen = !desk.isMine && !desk.own.rules && String(query) === String(new URLSearchParams({ rules: facts.first }));
    const address = isFirstScreen && isSite ? location.pathname : await link();
    if (mine === writing) history.replaceState(entry(), "", address);
  }, 150));
}

/** @param {import("./games.js").Copy[]} copies */
function hearGames(copies) {
  for (const { of, id, isLeftOver } of copies) {
    const isThisTab = of === desk.id && !isLeftOver;
    if (isThisTab) update({ id });
    if (isThisTab) history.replaceState(entry(), "");
    notify(`${read(of).name ?? "This game"} was changed in another tab at the same time. Both versions are kept: ` +
      `${isThisTab ? "this one" : "the later one"} is now ${read(id).name}.`);
  }
  if (!seen) return;
  if (!isListed(desk.id)) {
    seen = null;
    update({ id: newId(), isMine: false });
    notify(`${desk.name} was deleted elsewhere. Change it here, and it is kept as a new game.`);
    return changed();
  }
  const theirs = read(desk.id);
  const parts = differing(seen, theirs).filter((part) => isMade(part) || part === "name" || part === "base");
  if (parts.length === 0) return;
  if (parts.some(isSetting)) era = newId();
  seen = withParts(seen, parts, theirs);
  take(fromParts(seen));
  changed();
}

/**
 * Makes a game from anywhere one that this workbench can play.
 * @param {Work} work
 * @returns {Work}
 */
export function fitted(work) {
  const keys = new URLSearchParams(work.query);
  const rules = keys.get("rules") || facts.first;
  const isServed = facts.served ? rules === facts.first : facts.examples.includes(rules);
  const text = work.own.rules ?? (isServed ? undefined : work.played?.rules);
  if (!isServed && !text) throw new Error(`${nameOf(work)} needs the rules ${rules}, which this workbench does not have.`);
  keys.set("rules", isServed ? rules : facts.first);
  // Any rules are a draft of the file on disk, if there is one.
  const name = facts.path.split(/[/\\]/).pop();
  /** @param {import("./state.js").Files} files */
  const named = (files) => (name && files.rules ? { ...files, rules: { ...files.rules, name } } : files);
  return {
    ...work, name: nameOf({ ...work, query: String(keys) }), query: String(keys), own: named({ ...work.own, ...(text && { rules: text }) }),
    played: work.played && named(work.played), pinned: work.pinned && named(work.pinned),
  };
}

/**
 * @param {Work} asked
 * @param {{id?: string, from?: Entry, isStep?: boolean}} how the id of a listed game, and the entry that led to it
 */
async function open(asked, { id, from, isStep }) {
  const work = fitted(asked);
  const [left, isFirst] = [entry(), !desk.id];
  stopWriting();
  beforeStep = null;
  if (!isFirst) notify(""); // which may offer to undo something in another game
  // The page may have been worked before its first game was read.
  const isOnPage = isFirst && Object.keys(work.own).length === 0 && work.query === String(query);
  if (!isOnPage && (isSite || !isFirst)) clearResults();
  const saved = new URLSearchParams(work.query).get("rules") === query.get("rules") ? desk.saved : {};
  update({
    id: id ?? newId(), isMine: Boolean(id) || (isOnPage && desk.isMine), saved, stamp: work.stamp ?? "",
    played: null, playedBefore: work.played ?? null, pinned: null,
  });
  take(work);
  seen = id ? toParts(fromParts(read(id))) : null;
  if (id && id !== listed()[0]?.id) write(id, {}, { used: String(Date.now()) });
  era = from && !differing(from.parts, toParts(work)).some(isSetting) ? from.era : newId();
  if (isStep) pushHistory(left);
  else history.replaceState(entry(), "");
  announce();
  const mine = desk.id;
  await loadRules();
  const isOtherVersion = mine === desk.id && work.stamp && work.stamp !== desk.stamp && !work.own.rules;
  if (isOtherVersion && !(id && facts.served)) {
    notify(`This was made with another version of ${inHand().rules.name}, so its figures may have been different.`);
  }
}

/**
 * The tab and the pane stay as they are from one game to the next.
 * @param {Parts} parts
 */
const inPlace = (parts) => fromParts(mixed(parts, isPlace, toParts(current())));

/** @param {string} id */
export const openGame = (id) => open(inPlace(read(id)), { id, isStep: true });

/** @param {Work} work an example, or from a file */
export function openNew(work) {
  const isPlaced = new URLSearchParams(work.query).has("tab") || new URLSearchParams(work.query).has("pane");
  const keys = isPlaced ? work.query : inPlace(toParts(work)).query;
  return open({ ...work, query: keys, base: "" }, { isStep: true });
}

/** Opens the game that was used last, or else the rules that the workbench starts with. */
export function openLatest() {
  const first = JSON.stringify([facts.first]);
  const latest = listed().find(({ parts }) => facts.isUsual || parts["key rules"] === first);
  const place = toParts(current());
  if (latest) return open(fromParts(mixed(latest.parts, (part) => isPlace(part) && part in place, place)), { id: latest.id });
  return open(desk.id ? inPlace({}) : { query: String(query), own: {} }, {});
}

async function openAddress() {
  const fragment = location.hash.slice(1).replace(/^results$/, "");
  const asked = isSite || desk.id ? location.search.slice(1) : String(query); // which the server has spelled
  const isBare = [...new URLSearchParams(location.search).keys()]
    .every((key) => isPlace(`key ${key}`) || (key === "rules" && facts.served));
  if (!fragment && isBare && (!isSite || !asked || listed().length > 0)) return openLatest();
  try {
    const work = fragment ? await unpack(fragment) : { query: asked, own: {} };
    const opening = open({ ...work, query: isSite ? work.query : asked, base: "" }, {});
    await Promise.race([opening, firstOpened]);
    if (listed().length > 0) notify("This address opens as a new game. Your own are as you left them, under My games.");
    attempt(() => opening);
  } catch (cause) {
    attempt(openLatest);
    const advice = "Nothing in it was opened. Ask its sender for a file instead: Download, then “This game, as one file”.";
    if (await choose(`${messageOf(cause)} ${advice}`, "Open a file…")) byId("picker").click();
  }
}

/** Opens what the history entry holds or, if it is a new one, what its address does. */
async function arrive() {
  stopWriting();
  /** @type {Entry & {work?: Work, guest?: string} | null} */
  const from = history.state;
  if (from?.work) {
    // An earlier version's entry. The edits of what it called a guest were nowhere else.
    const parts = toParts(fitted(checkWork(from.work)));
    const id = from.guest && (listed().find((game) => isSameGame(game.parts, parts))?.id ?? add(parts));
    return id ? open(fromParts(read(id)), { id }) : openLatest();
  }
  if (!from?.parts) return openAddress();
  if (from.id === desk.id) {
    take(fromParts(mixed(toParts(current()), from.era === era ? isKey : isView, from.parts)));
    return changed();
  }
  if (isListed(from.id)) return open(fromParts(mixed(read(from.id), isView, from.parts)), { id: from.id, from });
  if (read(from.id).deleted) return openLatest();
  return "name" in from.parts ? open(fromParts(from.parts), {}) : openAddress();
}

/** A reload that comes just as the address is rewritten loses its history entry, so the tab has a spare. */
function guardReloads() {
  const key = `${site}open game`;
  try {
    const spare = sessionStorage.getItem(key);
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (spare && !history.state && load?.type === "reload") history.replaceState(JSON.parse(spare), "");
    addEventListener("pagehide", () => attempt(() =>
      sessionStorage.setItem(key, seen ? JSON.stringify({ id: desk.id, era, parts: mixed({}, isView, seen) }) : "")));
  } catch {
    // It is switched off.
  }
}

export async function startKeeping() {
  guardReloads();
  onChange(remember);
  onStep(() => (beforeStep = entry()));
  // The figures that came with the page are for its usual rules, as they stand.
  if (isSite && (location.hash || location.search)) clearResults();
  onGames(hearGames);
  migrate();
  void sync();
  await firstRead;
  addEventListener("popstate", () => attempt(arrive));
  try {
    await arrive();
  } finally {
    if (!desk.id) await open({ query: pageQuery, own: {} }, {}); // such as for a rule set that is no longer built in
  }
}
