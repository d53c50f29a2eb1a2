// My games: the list, and what is said of the keeping of the open game.

import { all, byId, make, one, say } from "./dom.js";
import { add, deleted, failure, freeName, listed, onGames, read, write } from "./games.js";
import { openGame, openLatest } from "./keep.js";
import { longestName } from "./link.js";
import { attempt, choose, notify } from "./notice.js";
import { isOwnFile, isSetting } from "./parts.js";
import { desk, edit, update } from "./state.js";
import { openStart } from "./welcome.js";

/** @typedef {import("./store.js").Parts} Parts */

const dialog = one("#games", HTMLDialogElement);
const failures = {
  "": "",
  full: "This browser is out of room, so your latest changes are not kept. Close a large table, or erase deleted games.",
  refused: "This browser is not letting the page keep your games, so your latest changes are not kept.",
};
let hasAskedToStay = false;

/** @param {string} id */
async function rename(id) {
  const { name } = read(id);
  const box = make("input", { type: "text", value: name, maxLength: longestName, autofocus: true, ariaLabel: "Name" });
  const answer = choose(`A new name for ${name}:`, box, "Rename");
  box.select();
  if (!(await answer) || [name, ""].includes(box.value.trim())) return;
  const next = freeName(box.value.trim());
  if (id === desk.id) edit(() => update({ name: next }));
  else write(id, { name }, { name: next });
}

/** @param {string} id */
function duplicate(id) {
  const copy = add({ ...read(id), name: `${read(id).name} (copy)`, used: String(Date.now()) });
  return openGame(copy);
}

/** @param {string} id */
function restore(id) {
  const { name, deleted: at } = read(id);
  if (name && at) write(id, { name, deleted: at }, { name: freeName(name), used: String(Date.now()) });
}

/** @param {string} id */
async function remove(id) {
  const { name } = read(id);
  if (!(await choose(`Delete ${name}? You can restore it from this list.`, "Delete"))) return;
  const isOpen = id === desk.id;
  write(id, {}, { deleted: String(Date.now()) });
  if (isOpen) attempt(openLatest);
  notify(`${name} was deleted.`, { Undo: () => (restore(id), isOpen && openGame(id)) });
}

/** @param {string} id */
async function erase(id) {
  if (!(await choose(`Erase ${read(id).name} for good? This cannot be undone.`, "Erase"))) return;
  notify("");
  // The mark stays, so that nothing brings the game back.
  if (read(id).deleted) write(id, read(id), { deleted: read(id).deleted });
}

/** @param {Parts} parts */
function describe(parts) {
  const names = Object.keys(parts);
  const tables = names.filter((part) => isOwnFile(part) && part !== "own rules").map((part) => part.replace("own", "a table of"));
  const count = names.filter((part) => isSetting(part) && part !== "pin").length;
  return [
    new Date(Number(parts.deleted ?? parts.used)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    parts["own rules"] ? "own rules" : `rules of ${JSON.parse(parts["key rules"] ?? "[]")}`,
    ...tables, count > 0 && `${count} ${count === 1 ? "setting" : "settings"}`, parts.pin && "a pin",
  ].filter(Boolean).join(" · ");
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string} note
 * @param {Record<string, (id: string) => unknown>} actions by label. The name itself is the button for Open
 */
function row(id, name, note, { Open, ...actions }) {
  const item = make("li", { ariaCurrent: id === desk.id ? "true" : null });
  const title = Open ? make("button", { type: "button", id: `Open ${id}`, onclick: () => attempt(() => Open(id)) }) : make("p", {});
  title.append(make("b", { textContent: name }), make("span", { className: "note", textContent: note }));
  item.append(title, ...Object.entries(actions).map(([label, act]) => make("button", {
    type: "button", id: `${label} ${id}`, textContent: label, ariaLabel: `${label} ${name}`,
    onclick: () => attempt(async () => (await act(id), showGames())),
  })));
  return item;
}

/**
 * Leaves the rows alone where they are the same, so that no click is lost, and keeps the keyboard's place.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
function fillList(list, rows) {
  if (list.innerHTML === rows.map((item) => item.outerHTML).join("")) return;
  const focused = list.contains(document.activeElement) && document.activeElement?.id;
  list.replaceChildren(...rows);
  if (focused) (document.getElementById(focused) ?? byId("games-done")).focus();
}

function showList() {
  /** @param {string} id */
  const Open = (id) => (dialog.close(), id === desk.id || openGame(id));
  const games = listed().sort((x, y) => x.parts.name.localeCompare(y.parts.name, undefined, { numeric: true }));
  fillList(byId("game-list"), [
    ...(desk.isMine ? [] : [row(desk.id, desk.name, "Open now. It joins your games when you change it.", { Keep: () => edit(() => {}) })]),
    ...games.map(({ id, parts }) => row(id, parts.name, describe(parts), { Open, Rename: rename, Duplicate: duplicate, Delete: remove })),
  ]);
  fillList(byId("bin-list"), deleted().map(({ id, parts }) => row(id, parts.name, describe(parts), { Restore: restore, Erase: erase })));
}

export function showGames() {
  if (!desk.id) return;
  say(byId("rules-name"), desk.name);
  say(byId("kept"), !desk.isMine ? "joins My games when you change it" : failure ? "not kept" : "kept in this browser");
  byId("unkept").hidden = !failure;
  say(one("#unkept span", HTMLElement), failure && `${failures[failure]} Download your games before you close this tab.`);
  for (const button of all(".download-all", HTMLButtonElement)) button.hidden = listed().length === 0;
  if (dialog.open) showList();
  if (desk.isMine && !hasAskedToStay) {
    hasAskedToStay = true;
    navigator.storage?.persist?.().then((isGranted) => (byId("fleeting").hidden = isGranted), () => {});
  }
}

export function startGames() {
  onGames(showGames);
  byId("my-games").addEventListener("click", () => {
    notify("");
    dialog.showModal();
    showGames();
  });
  byId("games-done").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || document.body.append(byId("notice")));
  byId("picker").addEventListener("change", () => dialog.close());
  for (const button of all(".new-game", HTMLElement)) {
    button.addEventListener("click", () => {
      dialog.close();
      openStart();
    });
  }
}
