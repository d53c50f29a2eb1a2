// Building each side from the named fighters. teams.go writes the markup, which is also the model: an edit
// reads a side from it, changes that, and spells it as the setting a.team or b.team.

import { all, make, one } from "./dom.js";
import { edit, setKey, settings } from "./state.js";

/** @typedef {{name: string, count: number, item?: HTMLElement}} Group */

/** @type {string} a selector of what is to have the keyboard when the next lineup comes */
let awaited = "";

/** @param {Element} item */
const countBox = (item) => one(".count input", HTMLInputElement, item);

/**
 * @param {HTMLElement} team
 * @returns {Group[][]} its groups, for each fight in a row
 */
const read = (team) => all(".fight", HTMLElement, team).map((fight) =>
  all("[data-fighter]", HTMLElement, fight).map((item) => ({ name: item.dataset.fighter ?? "", count: Number(countBox(item).value), item })));

/**
 * @param {HTMLElement} team
 * @param {Group[][]} fights
 */
function write(team, fights) {
  const side = team.dataset.side ?? "";
  const kept = fights.map((groups) => groups.filter(({ count }) => count > 0)).filter((groups) => groups.length > 0);
  const text = kept.map((groups) => groups.map(({ name, count }) => (count === 1 ? name : `${count}x${name}`)).join("+")).join(" then ");
  const gone = read(team).flat().filter(({ name }) => !kept.flat().some((group) => group.name === name));
  // The counts are in the team now, and the stats of one who has left would change nothing.
  const idle = settings().filter(([path]) => path.startsWith(`${side}.`) &&
    (path.endsWith(".count") || gone.some(({ name }) => path.startsWith(`${side}.${name}.`))));
  edit(() => {
    for (const [path] of idle) setKey(path, "");
    setKey(`${side}.team`, text === team.dataset.default ? "" : text);
  });
}

/**
 * @param {HTMLElement} team
 * @param {HTMLElement} button
 */
function act(team, button) {
  const fights = read(team);
  const fight = fights.find((groups) => groups.some(({ item }) => item?.contains(button))) ?? [];
  const at = fight.findIndex(({ item }) => item?.contains(button));
  const group = fight[at];
  const recruit = { name: one(".add select", HTMLSelectElement, team).value, count: 1 };
  switch (button.dataset.do) {
    case "more":
    case "fewer":
      group.count = Math.max(1, group.count + (button.dataset.do === "more" ? 1 : -1));
      if (group.item) countBox(group.item).value = String(group.count);
      break;
    case "up": // the first of a later fight joins the fight before
      fight.splice(at, 1);
      if (at > 0) fight.splice(at - 1, 0, group);
      else fights[fights.indexOf(fight) - 1].push(group);
      awaited = `[data-side=${team.dataset.side}] [data-fighter="${CSS.escape(group.name)}"] :is([data-do=up]:enabled, li:has([data-do=up]:disabled) summary)`;
      break;
    case "remove":
      group.count = 0;
      awaited = `#recruit-${team.dataset.side}`;
      break;
    case "add": {
      if (fights.length === 0) fights.push([]);
      const last = fights[fights.length - 1];
      const same = last.find(({ name }) => name === recruit.name);
      if (same?.item) countBox(same.item).value = String(++same.count);
      else last.push(recruit);
      break;
    }
    case "then":
      fights.push([recruit]);
  }
  write(team, fights);
}

/**
 * Shows the sides as the server has read them. It leaves the elements alone where only counts differ, so that
 * no click or drag is interrupted.
 * @param {string} markup
 */
export function showLineup(markup) {
  const place = document.getElementById("lineup");
  if (!place) return;
  const fresh = one("[data-shape]", HTMLElement, make("template", { innerHTML: markup }).content);
  const isAlike = place.firstElementChild?.getAttribute("data-shape") === fresh.dataset.shape;
  for (const part of fresh.querySelectorAll(".count input, .add select, details")) {
    const old = document.getElementById(part.id);
    if (part instanceof HTMLDetailsElement) part.open = old?.hasAttribute("open") ?? false;
    else if (part instanceof HTMLSelectElement && old instanceof HTMLSelectElement) part.selectedIndex = Math.max(0, [...part.options].findIndex(({ value }) => value === old.value));
    else if (part instanceof HTMLInputElement && old instanceof HTMLInputElement && isAlike && !old.dataset.typing) old.value = old.defaultValue = part.value;
  }
  if (!isAlike) {
    const focused = place.contains(document.activeElement) ? document.activeElement?.id : "";
    place.replaceChildren(fresh);
    const next = awaited ? place.querySelector(awaited) : document.getElementById(focused ?? "");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  awaited = "";
}

/** @param {HTMLElement} panel holds the lineup, under any rules that have one */
export function startTeams(panel) {
  /** @param {EventTarget | null} target */
  const isCount = (target) => target instanceof HTMLInputElement && target.matches(".count input");
  panel.addEventListener("click", ({ target }) => {
    const team = target instanceof HTMLElement && target.dataset.do && target.closest(".team");
    if (team instanceof HTMLElement) act(team, /** @type {HTMLElement} */ (target));
  });
  panel.addEventListener("input", ({ target }) => {
    if (isCount(target)) /** @type {HTMLElement} */ (target).dataset.typing = "yes";
  });
  panel.addEventListener("focusout", ({ target }) => target instanceof HTMLElement && delete target.dataset.typing);
  panel.addEventListener("change", ({ target }) => {
    const team = isCount(target) && /** @type {HTMLElement} */ (target).closest(".team");
    if (!(team instanceof HTMLElement && target instanceof HTMLInputElement)) return;
    delete target.dataset.typing;
    if (/^\s*\d{1,6}\s*$/.test(target.value) && read(team).flat().some(({ count }) => count > 0)) write(team, read(team));
    else target.value = target.defaultValue;
  });
}
