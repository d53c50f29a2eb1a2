// Choosing, opening, saving and discarding rule files and tables.

import { all, byId, make, one, say } from "./dom.js";
import { offerFile } from "./downloads.js";
import { current, forget, kept, open, slotOf, slots, step, undoably, visit } from "./keep.js";
import { largestWork, parseWork, toBase64 } from "./link.js";
import { attempt, choose, notify } from "./notice.js";
import { reread, setOwn } from "./rules.js";
import { send } from "./server.js";
import { desk, facts, inHand, query } from "./state.js";

/** @typedef {import("./state.js").File} Sheet */

/** With files on disk, the workbench has one rule set, and other rules become a draft of it. */
const isSingle = facts.served !== null;

/** @param {string} kind */
const without = (kind) => Object.fromEntries(Object.entries(desk.own).filter(([other]) => other !== kind));

/** @param {string} text */
const withRules = (text) => ({ ...desk.own, rules: { name: inHand().rules.name, text } });

/** The rules were opened from a file of the designer's, of which the page has the only copy that it can see. */
const isOpened = () => Boolean(desk.own.rules) && desk.own.rules.name !== desk.saved.rules?.name;

/** The keys that say what is in sight stay as they are when the rules are changed. */
const place = () => new URLSearchParams([...query].filter(([key]) => key === "tab" || key === "pane"));

/**
 * @param {string} slot
 * @param {string} rules the built-in rule set to show if nothing is kept there
 */
function showSlot(slot, rules) {
  const work = kept(slot) ?? { query: String(new URLSearchParams({ rules })), own: {} };
  const next = new URLSearchParams(work.query);
  for (const key of ["tab", "pane"]) next.delete(key);
  return open({ ...work, query: `${next}&${place()}` }, "");
}

/**
 * @param {string} slot
 * @param {string} rules
 */
async function chooseRules(slot, rules) {
  if (isSingle) {
    const text = await (await send(`/examples/${rules}`)).text();
    undoably(`The editor now has the text of ${rules}. Nothing has been saved.`, () => setOwn(withRules(text)), true);
  } else if (slot !== slotOf(current())) {
    step(true);
    await showSlot(slot, rules);
  }
}

/** @param {Sheet} file as bytes */
async function openRules(file) {
  /** @type {import("./rules.js").Checked} */
  const { text = "" } = await (await send("/check", { files: { rules: file } })).json();
  if (isSingle) return undoably(`The editor now has the text of ${file.name}. Nothing has been saved.`, () => setOwn(withRules(text)), true);
  const work = kept(file.name) ?? { query: `rules=${query.get("rules")}&${place()}`, own: {} };
  const before = work.own.rules?.text ?? text;
  if (before !== text && !(await choose(`This browser has another version of ${file.name}.`, "Replace it"))) return;
  step(true);
  await open({ ...work, own: { ...work.own, rules: { name: file.name, text } } }, "");
}

/**
 * Opens some rules as a new game, with the editor in sight.
 * @param {string} name without .star
 * @param {string} text
 */
export function begin(name, text) {
  query.set("tab", "rules");
  query.set("pane", "rules");
  return openRules({ name: `${name}.star`, data: toBase64(new TextEncoder().encode(text)) });
}

/** @param {Sheet} file */
async function openTable(file) {
  const kind = facts.tables.length > 1 ? await choose(`What is ${file.name} a table of?`, ...facts.tables) : facts.tables[0];
  if (kind) undoably(`The ${kind} now come from ${file.name}.`, () => setOwn({ ...desk.own, [kind]: file }), true);
}

/** @param {string} kind */
async function describeTable(kind) {
  const file = desk.own[kind];
  const sheet = make("input", { type: "text", value: file.sheet ?? "" });
  const columns = make("input", { type: "text", value: file.columns ?? "", placeholder: "ac=Armor Class, hp=Hit Points" });
  const labels = [make("label", { textContent: "Sheet" }), make("label", { textContent: "Which heading is which field" })];
  [sheet, columns].forEach((box, i) => labels[i].append(box));
  labels[0].hidden = !/\.xls[xm]$/i.test(file.name);
  if (!(await choose(`How should ${file.name} be read?`, ...labels, "Read it"))) return;
  step(true);
  await setOwn({ ...desk.own, [kind]: { ...file, sheet: sheet.value.trim(), columns: columns.value.trim() } });
}

/** @param {File} file */
async function openWorkFile(file) {
  let work;
  try {
    work = parseWork(await file.text());
  } catch {
    throw new Error(`${file.name} is damaged, or was not downloaded from a workbench. Nothing was opened.`);
  }
  const asked = new URLSearchParams(work.query);
  if (isSingle || !facts.examples.includes(asked.get("rules") ?? "")) asked.set("rules", query.get("rules") ?? "");
  step(true);
  await visit({ ...work, query: String(asked) });
}

/** @param {File[]} files */
async function openFiles(files) {
  /** @param {File} file */
  const isTable = (file) => /\.(csv|tsv|txt|xls[xm]?|ods)$/i.test(file.name) && !/\.star\.txt$/i.test(file.name);
  // Rules come first, since a table is for the rules that are open.
  for (const file of files.sort((x, y) => Number(isTable(x)) - Number(isTable(y)))) {
    if (file.size > largestWork / 3) throw new Error(`${file.name} is too large to open.`);
    const sheet = { name: file.name.replace(/(\.star)\.txt$/i, "$1"), data: toBase64(new Uint8Array(await file.arrayBuffer())) };
    if (isTable(file)) await openTable(sheet);
    else if (/\.star$/i.test(sheet.name)) await openRules(sheet);
    else if (/\.riposte(\.json)?$/i.test(file.name)) await openWorkFile(file);
    else throw new Error(`${file.name} was not opened: the workbench opens rules (.star), tables (.csv, .xlsx) and its own work (.riposte).`);
  }
}

function downloadRules() {
  const { name, text = "" } = inHand().rules;
  offerFile(name, new Blob([text]));
}

/** @param {string} [base] the text on disk that may be replaced */
async function save(base = desk.base) {
  if (!facts.path) return downloadRules();
  const { text = "" } = inHand().rules;
  const response = await send("/save", { text, base, path: facts.path });
  const found = (await response.json()).base;
  if (response.ok) {
    desk.base = found;
    return reread();
  }
  const [overwrite, copy] = ["Overwrite it", "Download my copy"];
  const answer = await choose(`${desk.saved.rules.name} on disk is not the version that these edits began from. Saving would overwrite what was changed there.`, copy, overwrite);
  if (answer === overwrite) await save(found);
  if (answer === copy) downloadRules();
}

function discard() {
  const slot = slotOf(current());
  if (isSingle || !isOpened()) return undoably("The edits were discarded.", () => setOwn(without("rules")), true);
  const rules = query.get("rules") ?? "";
  undoably(`${slot} was closed.`, () => showSlot(`${rules}.star`, rules).then(() => forget(slot)), true);
}

function fileState() {
  if (!desk.own.rules) return facts.path ? "saved" : "built in";
  if (!facts.path) return isOpened() ? "in this browser" : "edited in this browser";
  return [desk.saved.rules.text, ""].includes(desk.base) ? "not saved" : "not saved, and the file on disk has changed";
}

export function showFiles() {
  say(byId("file-name"), inHand().rules?.name ?? "");
  if (!facts.path && inHand().rules) say(byId("rules-name"), inHand().rules.name.replace(/\.star$/i, ""));
  say(byId("file-state"), desk.saved.rules ? fileState() : "");
  byId("rules-edited").hidden = !desk.own.rules || (isOpened() && !isSingle);
  byId("discard").hidden = !desk.own.rules;
  say(byId("discard"), isOpened() && !isSingle ? "Close" : "Discard edits");
  const items = facts.tables.filter((kind) => desk.own[kind]).map((kind) => {
    const item = make("li", { textContent: `${kind}: ${desk.own[kind].name}` });
    const remove = make("button", { type: "button", textContent: "×", ariaLabel: `Close the table of ${kind}` });
    remove.addEventListener("click", () => undoably(`The table of ${kind} was closed.`, () => setOwn(without(kind)), true));
    const more = make("button", { type: "button", textContent: "…", ariaLabel: `How to read the table of ${kind}`, title: "Its sheet and headings" });
    more.addEventListener("click", () => attempt(() => describeTable(kind)));
    item.append(more, remove);
    return item;
  });
  if (byId("tables").textContent !== items.map((item) => item.textContent).join("")) byId("tables").replaceChildren(...items);
}

function fillMenu() {
  if (isSingle) return;
  const own = slots().filter((slot) => kept(slot)?.own.rules?.name === slot && !facts.examples.some((name) => slot === `${name}.star`));
  byId("own-rules").replaceChildren(...(own.length > 0 ? [make("p", { textContent: "Yours" })] : []),
    ...own.map((slot) => make("button", { type: "button", textContent: slot, value: slot })));
  for (const button of all("#own-rules button, [data-rules]", HTMLButtonElement)) {
    const slot = button.value || `${button.dataset.rules}.star`;
    button.ariaCurrent = slot === slotOf(current()) ? "true" : null;
    button.toggleAttribute("data-edited", !button.value && Boolean(kept(slot)?.own.rules));
  }
}

export function startFiles() {
  const picker = one("#picker", HTMLInputElement);
  one("#rules-menu summary", HTMLElement).addEventListener("click", fillMenu);
  byId("rules-menu").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { rules } = target.dataset;
    if (target.id === "open") picker.click();
    else attempt(() => chooseRules(target.value || `${rules}.star`, rules ?? query.get("rules") ?? ""));
  });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be opened again
    notify("");
    attempt(() => openFiles(files));
  });
  // These capture, or the editor would paste a dropped file into the rules.
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!(event instanceof DragEvent) || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      const files = [...event.dataTransfer.files];
      if (type === "drop") attempt(() => openFiles(files));
    }, true);
  }
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || event.altKey) return;
    event.preventDefault();
    attempt(save);
  });
  byId("save").addEventListener("click", () => attempt(save));
  byId("download-rules").addEventListener("click", () => attempt(downloadRules));
  byId("discard").addEventListener("click", discard);
}
