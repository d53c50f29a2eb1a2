// Choosing, opening, saving and discarding rule files and tables.

import { byId, one, say } from "./dom.js";
import { forFile, offerFile } from "./downloads.js";
import { add, listed } from "./games.js";
import { fitted, firstOpened, openGame, openNew } from "./keep.js";
import { checkWork, largestWork, toBase64 } from "./link.js";
import { attempt, choose, notify } from "./notice.js";
import { fromParts, isSameGame, toParts } from "./parts.js";
import { reread } from "./rules.js";
import { send } from "./server.js";
import { changed, current, desk, facts, inHand, nameOf, setKey, update, without } from "./state.js";
import { openTable } from "./tables.js";
import { setAside, undoably } from "./undo.js";

/** @typedef {import("./state.js").File} Sheet */

/**
 * @param {string} name of the file
 * @param {string} text
 */
const gameOf = (name, text) => fitted({ query: "", own: { rules: { name, text } } });

/** @param {string} rules a built-in rule set, or "" for the served one */
async function openExample(rules) {
  if (!facts.served || !rules) return openNew({ query: String(new URLSearchParams({ rules })), own: {} });
  return openNew(gameOf(`${rules}.star`, await (await send(`/examples/${rules}`)).text()));
}

/** @param {Sheet} file as bytes */
async function openRules(file) {
  /** @type {import("./rules.js").Checked} */
  const { text = "" } = await (await send("/check", { files: { rules: file } })).json();
  const parts = toParts(gameOf(file.name, text));
  await openGame(listed().find((game) => isSameGame(game.parts, parts))?.id ?? add(parts));
}

/**
 * Opens some rules as a new game, with the editor in sight.
 * @param {string} name without .star
 * @param {string} text
 */
export async function begin(name, text) {
  await firstOpened;
  setKey("tab", "rules");
  setKey("pane", "rules");
  const file = `${name.replace(/^[\s-]+|[/\\\p{Cc}]/gu, " ").trim().slice(0, 60) || "game"}.star`;
  await openGame(add(toParts({ ...gameOf(file, text), name: name.trim() || "My game" })));
}

/** @param {File} file of one game, or of all */
async function openGames(file) {
  let json, works;
  try {
    json = JSON.parse(await file.text());
    works = /** @type {import("./state.js").Work[]} */ (json.games ?? [json]).map(checkWork);
  } catch {
    throw new Error(`${file.name} is damaged, or was not downloaded from a workbench. Nothing was opened.`);
  }
  if (!json.games) return openNew(works[0]);
  const here = await Promise.all(listed().map(async ({ parts }) => toParts(await forFile(fromParts(parts)))));
  const fresh = works.map((work) => toParts(fitted({ ...work, name: nameOf(work), base: "" })))
    .filter((parts) => !here.some((other) => other.name.startsWith(parts.name) && isSameGame(other, parts)));
  for (const parts of fresh) add(parts);
  if (!byId("games").hasAttribute("open")) byId("my-games").click();
  notify(`Games added from ${file.name}: ${fresh.length}. Here already: ${works.length - fresh.length}.`);
}

/** @param {File[]} files */
async function openFiles(files) {
  /** @param {File} file */
  const isTable = (file) => /\.(csv|tsv|txt|xls[xm]?|ods|json|ya?ml)$/i.test(file.name) && !/\.(star\.txt|riposte\.json)$/i.test(file.name);
  await firstOpened;
  // Rules come first, since a table is for the rules that are open.
  for (const file of files.sort((x, y) => Number(isTable(x)) - Number(isTable(y)))) {
    if (/\.riposte(\.json)?$/i.test(file.name)) {
      await openGames(file);
      continue;
    }
    if (file.size > largestWork / 3) throw new Error(`${file.name} is too large to open.`);
    const sheet = { name: file.name.replace(/(\.star)\.txt$/i, "$1"), data: toBase64(new Uint8Array(await file.arrayBuffer())) };
    if (isTable(file)) await openTable(sheet);
    else if (/\.star$/i.test(sheet.name)) await openRules(sheet);
    else throw new Error(`${file.name} was not opened: the workbench opens rules (.star), tables (.csv, .xlsx, .json, .yaml) and games (.riposte).`);
  }
}

let opening = Promise.resolve();

/** @param {File[]} files wait for any earlier ones, which may be the rules that they are for */
function openInTurn(files) {
  const start = () => openFiles(files);
  attempt(() => (opening = opening.then(start, start)));
}

function downloadRules() {
  if (!inHand().rules) throw new Error("The rules are still loading.");
  const { name, text = "" } = inHand().rules;
  offerFile(name, new Blob([text]));
}

/** @param {string} [base] the text on disk that may be replaced */
async function save(base = desk.base) {
  if (!facts.path || !desk.saved.rules) return downloadRules();
  const { id } = desk;
  const { text = "" } = inHand().rules;
  const response = await send("/save", { text, base, path: facts.path });
  const found = (await response.json()).base;
  if (response.ok) {
    if (id === desk.id) update({ base: found });
    changed();
    return reread();
  }
  const [overwrite, copy] = ["Overwrite it", "Download my copy"];
  const answer = await choose(`${desk.saved.rules.name} on disk is not the version that these edits began from. Saving would overwrite what was changed there.`, copy, overwrite);
  if (answer === overwrite) {
    const { name } = desk.saved.rules;
    const overwritten = { ...current(), name, own: { rules: { name, text: found } } };
    if (!found.startsWith("\0")) setAside(toParts(overwritten), "before it was overwritten"); // or it was unreadable
    await save(found);
  }
  if (answer === copy) downloadRules();
}

function fileState() {
  if (!desk.own.rules) return facts.path ? "saved" : "built in";
  if (!facts.path) return "";
  return [desk.saved.rules.text, ""].includes(desk.base) ? "not saved" : "not saved, and the file on disk has changed";
}

export function showFiles() {
  say(byId("file-name"), inHand().rules?.name ?? "");
  say(byId("file-state"), desk.saved.rules ? fileState() : "");
  byId("discard").hidden = !facts.path || !desk.own.rules;
}

export function startFiles() {
  const picker = one("#picker", HTMLInputElement);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    const rules = button ? button.dataset.rules : undefined;
    if (button && button.matches(".open-file")) picker.click();
    if (rules !== undefined) attempt(() => firstOpened.then(() => openExample(rules)));
  });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be opened again
    notify("");
    openInTurn(files);
  });
  // These capture, or the editor would paste a dropped file into the rules.
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!(event instanceof DragEvent) || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      const files = [...event.dataTransfer.files];
      if (type === "drop") openInTurn(files);
    }, true);
  }
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || event.altKey) return;
    event.preventDefault();
    attempt(save);
  });
  byId("save").addEventListener("click", () => attempt(save));
  byId("download-rules").addEventListener("click", () => attempt(downloadRules));
  byId("discard").addEventListener("click", () => undoably("The edits were discarded.", () => update({ own: without("rules") })));
}
