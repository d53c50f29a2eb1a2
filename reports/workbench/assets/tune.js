// The tuning form, the progress of its search, and applying a candidate.

import { lastTouched, set } from "./controls.js";
import { all, byId, make, one, say } from "./dom.js";
import { asking, changed, query, setAll, settings, split } from "./state.js";
import { Channel, fill } from "./stream.js";
import { undoably } from "./undo.js";

const channel = new Channel("/tune");
const lists = all("[data-list]", HTMLFieldSetElement);

/** @type {{question: string, settings: [string, string][]} | null} what the shown search started from */
let basis = null;
let searching = "";
/** The question that the form's rows show. */
let loaded = "";

/** @param {HTMLFieldSetElement} list */
const keyOf = (list) => list.dataset.list ?? "";

const question = () => JSON.stringify([document.body.dataset.version, lists.map((list) => query.getAll(keyOf(list)))]);

const inputs = () => JSON.stringify([question(), settings()]);

function save() {
  for (const list of lists) {
    const rows = all(".rows > div", HTMLElement, list);
    setAll(keyOf(list), rows.map((row) => `${one("select", HTMLSelectElement, row).value}=${one("input", HTMLInputElement, row).value}`));
  }
  loaded = question();
  changed();
}

/**
 * @param {HTMLFieldSetElement} list
 * @param {string} [name] the first on offer if left out
 * @param {string} [values] those suggested if left out
 */
function addRow(list, name, values) {
  const choice = /** @type {HTMLSelectElement} */ (one(`[data-offers=${keyOf(list)}]`, HTMLSelectElement).cloneNode(true));
  delete choice.dataset.offers;
  choice.removeAttribute("id");
  if (name && ![...choice.options].some((o) => o.value === name)) choice.add(new Option(name, name));
  if (name) choice.value = name;
  const suggested = () => choice.selectedOptions[0]?.dataset.values ?? "";
  const box = make("input", { type: "text", value: values ?? suggested(), ariaLabel: "Its values", spellcheck: false, autocapitalize: "off" });
  const remove = make("button", { type: "button", textContent: "×", ariaLabel: "Remove this row" });
  const row = document.createElement("div");
  row.append(choice, box, remove);
  one(".rows", HTMLElement, list).append(row);
  choice.addEventListener("change", () => {
    box.value = suggested();
    save();
  });
  box.addEventListener("input", save);
  remove.addEventListener("click", () => {
    row.remove();
    one("[data-add]", HTMLElement, list).focus();
    save();
  });
  return choice;
}

/** Makes the form's rows from the address. */
function loadTune() {
  loaded = question();
  for (const list of lists) {
    one(".rows", HTMLElement, list).replaceChildren();
    for (const text of query.getAll(keyOf(list))) addRow(list, ...split(text));
  }
}

/** The settings that can be searched. */
const offered = () => all("#searches option", HTMLOptionElement).map(({ value }) => value);

/** @param {() => void} change puts those of other teams on offer */
export function changeOffers(change) {
  const before = offered();
  change();
  const now = offered();
  if (String(before) === String(now)) return;
  // A fighter who has left takes its rows along.
  const rows = query.getAll("search");
  setAll("search", rows.filter((row) => now.includes(split(row)[0]) || !before.includes(split(row)[0])));
  loadTune();
  if (query.get("tab") === "tune") suggestTune();
  else if (rows.length > 0) changed();
}

function stopTune() {
  if (byId("tune-stop").hidden) return;
  channel.cancel();
  showRunning(false, "Stopped.");
}

/** Starts an empty form on the setting that was changed last, aiming at a fair fight. */
export function suggestTune() {
  const [searches, targets] = lists;
  const likely = [lastTouched, ...settings().map(([path]) => path).reverse()].find((path) => offered().includes(path));
  if (loaded !== question()) loadTune();
  if (!query.has("search")) addRow(searches, likely);
  if (!query.has("target")) addRow(targets);
  save();
}

/** Marks a search whose numbers no longer hold. Applying a candidate does not do that. */
export function showTune() {
  if (loaded !== question()) loadTune();
  if (searching !== inputs()) stopTune();
  const free = document.querySelector("[data-free]")?.getAttribute("data-free")?.split("\n") ?? [];
  /** @param {[string, string][]} some */
  const held = (some) => JSON.stringify(some.filter(([path]) => !free.includes(path)).sort());
  const old = basis !== null && (basis.question !== question() || held(basis.settings) !== held(settings()));
  byId("tune-old").hidden = !old;
  byId("tuning").classList.toggle("stale", old);
  byId("tuning").inert = old;
}

/**
 * @param {boolean} running
 * @param {string} stage
 */
function showRunning(running, stage) {
  if (!running && document.activeElement === byId("tune-stop")) byId("tune-start").focus();
  byId("tune-stop").hidden = byId("tune-progress").hidden = !running;
  say(byId("tune-stage"), stage);
}

/** @param {import("./stream.js").Message} message */
function showProblems({ problems = {}, error = "" }) {
  const notes = all("#tune-form [data-problem]", HTMLElement);
  for (const note of notes) say(note, problems[note.dataset.problem ?? ""] ?? "");
  say(byId("tune-error"), notes.some((note) => note.textContent) ? "" : error);
}

function search() {
  searching = inputs();
  const from = { question: question(), settings: settings() };
  const bar = one("#tune-progress", HTMLProgressElement);
  bar.removeAttribute("value");
  basis = null;
  byId("tuning").replaceChildren();
  showTune();
  showProblems({});
  showRunning(true, "Starting…");
  void channel.ask(asking("search", "target", "across"), (message) => {
    if (message.progress) {
      bar.value = message.progress.done / Math.max(1, message.progress.of);
      showRunning(true, message.progress.stage);
    } else if (message.html) {
      basis = from;
      fill(message);
      showTune();
      byId("apply-best").scrollIntoView({ block: "nearest" });
    } else if (message.done) {
      showRunning(false, message.error ? "" : "Done.");
      showProblems(message);
    }
  });
}

export function startTune() {
  loadTune();
  for (const list of lists) {
    one("[data-add]", HTMLElement, list).addEventListener("click", () => {
      addRow(list).focus();
      save();
    });
  }
  byId("tune-form").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  byId("tune-stop").addEventListener("click", stopTune);
  byId("tuning").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.dataset.apply) return;
    const { apply, said = "" } = target.dataset;
    undoably(said, () => new URLSearchParams(apply).forEach((value, path) => set(path, value)));
  });
}
