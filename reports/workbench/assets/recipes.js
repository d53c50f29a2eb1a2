// The recipes above the editor: searching them, and adding one to the rules.

import { all, byId, messageOf, one, say } from "./dom.js";
import { rewrite } from "./editor.js";
import { notify } from "./notice.js";
import { send } from "./server.js";

const panel = one("#recipes", HTMLDetailsElement);
const search = one("#recipe-search", HTMLInputElement);
const items = all("li", HTMLLIElement, panel);
let isAdding = false;

/**
 * Cuts words to their stems, so that "healer" finds "healing", and "armor" finds "armour".
 * @param {string} text
 */
const stems = (text) => text.toLowerCase().replace(/our\b/g, "or").replace(/-/g, "").match(/[\p{L}\d]+/gu)
  ?.map((word) => word.replace(/(?<=...)(ies|ing|ed|er|es|s|e|y)$/, "")) ?? [];

function showMatches() {
  const wanted = stems(search.value);
  for (const item of items) {
    const words = stems(all("h3, .about-recipe", HTMLElement, item).map((part) => part.textContent).join(" "));
    item.hidden = !wanted.every((stem) => words.some((word) => word.startsWith(stem)));
  }
  const isEmpty = items.every((item) => item.hidden);
  say(byId("recipe-none"), isEmpty ? "No recipe has all of those words. Try one word, or the manual." : "");
}

/**
 * @param {string} title
 * @param {HTMLElement} item
 */
async function add(title, item) {
  if (isAdding) return;
  isAdding = true;
  for (const problem of all(".problem", HTMLElement, panel)) say(problem, "");
  try {
    const undo = await rewrite(async (text) => {
      /** @type {{text: string, lines: number[], problem: string}} */
      const answer = await (await send("/recipe", { title, text })).json();
      if (answer.problem) throw new Error(`Nothing was added: ${answer.problem}.`);
      panel.open = false; // to show the new lines
      return answer;
    });
    search.value = "";
    showMatches();
    notify(`Added: ${title}. The new lines are green.`, { Undo: undo });
  } catch (cause) {
    say(one(".problem", HTMLElement, item), messageOf(cause));
  } finally {
    isAdding = false;
  }
}

export function startRecipes() {
  search.addEventListener("input", showMatches);
  for (const item of items) {
    const button = one("button", HTMLButtonElement, item);
    button.addEventListener("click", () => void add(button.value, item));
  }
}
