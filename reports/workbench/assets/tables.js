// The game's tables: opening one, closing it, and saying how it is read.

import { byId, make } from "./dom.js";
import { attempt, choose } from "./notice.js";
import { send } from "./server.js";
import { desk, edit, facts, inHand, update, without } from "./state.js";
import { undoably } from "./undo.js";

/**
 * @typedef {import("./state.js").File} Table
 * @typedef {{Sheets: string[] | null, Sheet: string, Headings: string[] | null, Paired: string[], Fields: string[]}} Outline
 */

/** @param {Table} file */
export async function openTable(file) {
  const kind = await choose(`What is ${file.name} a table of?`, ...facts.tables);
  if (kind) undoably(`The ${kind} now come from ${file.name}.`, () => update({ own: { ...desk.own, [kind]: file } }));
}

/**
 * @param {string} label
 * @param {string[][]} choices each a value and its words
 * @param {string} chosen
 */
function menu(label, choices, chosen) {
  const select = make("select", { name: label });
  // The rules may have lost a field since it was chosen.
  for (const [value, words] of choices.some(([some]) => some === chosen) ? choices : [...choices, [chosen, chosen]]) {
    select.add(new Option(words, value, false, value === chosen));
  }
  const row = make("label", { className: "choice" });
  row.append(make("span", { textContent: label }), select);
  return { row, select };
}

/**
 * @param {string} kind
 * @param {Table} file
 */
async function describeTable(kind, file) {
  const { rules } = desk.played ?? inHand();
  /** @type {Outline} */
  const outline = await (await send(`/outline?kind=${kind}`, { files: { rules, [kind]: file } })).json();
  const sheet = menu("Sheet", (outline.Sheets ?? []).map((name) => [name, name]), outline.Sheet);
  sheet.row.hidden = !outline.Sheets;
  // Another sheet has other headings.
  sheet.select.addEventListener("change", () => sheet.select.closest("dialog")?.close("sheet"));
  const fields = [
    ["", "as its heading says"], ["name", "the names"],
    ...outline.Fields.map((field) => [field, field.replace(/[_.]/g, " ")]), ["notes", "not used"],
  ];
  const menus = (outline.Headings ?? []).map((heading, i) => menu(heading, fields, outline.Paired[i]));
  const list = make("div", { className: "choices" });
  list.append(sheet.row, ...menus.map(({ row }) => row));

  const answer = await choose(`What is each column of ${file.name}?`, list, "Read it");
  if (answer === "sheet") return describeTable(kind, { ...file, sheet: sheet.select.value, columns: "" });
  const columns = menus.filter(({ select }) => select.value).map(({ select }) => `${select.value}=${select.name}`).join(", ");
  if (answer) edit(() => update({ own: { ...desk.own, [kind]: { ...file, sheet: outline.Sheet, columns } } }));
}

export function showTables() {
  const items = facts.tables.filter((kind) => inHand()[kind]).map((kind) => {
    const item = make("li", { textContent: `${kind}: ${inHand()[kind].name}` });
    const headings = make("button", { type: "button", className: "headings", textContent: "Headings", ariaLabel: `Headings of the ${kind}` });
    headings.addEventListener("click", () => attempt(() => describeTable(kind, inHand()[kind])));
    const close = make("button", { type: "button", textContent: "×", ariaLabel: `Close the table of ${kind}` });
    close.addEventListener("click", () => undoably(`The table of ${kind} was closed.`, () => update({ own: without(kind) })));
    item.append(headings, ...(desk.own[kind] ? [close] : []));
    return item;
  });
  if (byId("tables").textContent !== items.map((item) => item.textContent).join("")) byId("tables").replaceChildren(...items);
}
