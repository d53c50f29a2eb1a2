// The settings: sliders, boxes and lists, and the list of what has been changed.

import { all, byId, make, one, say } from "./dom.js";
import { edit, query, replaceSettings, setKey, settings } from "./state.js";
import { startTeams } from "./teams.js";
import { undoably } from "./undo.js";

/** How long typing must pause before the text counts, in milliseconds. */
const typingPause = 400;
/** How long a control must rest before its next change is a step of its own for Back. */
const stepPause = 2000;

/** @type {Record<string, string>} every setting, as the server last resolved it */
let resolved = {};
/** @type {Record<string, string>} */
let problems = {};
/** @type {EventTarget | null} the box whose text does not count yet */
let typingIn = null;
let typing = 0;
let touchedAt = 0;

/** The path that was changed last, which is the likeliest one to tune. */
export let lastTouched = "";

const controls = () => all(".control", HTMLElement);

/** @param {HTMLElement} control */
const boxOf = (control) => /** @type {HTMLInputElement | HTMLSelectElement} */ (control.querySelector(".value"));

/**
 * Edits the query. A value that is the default is no change, except for a
 * stat that would otherwise follow another.
 * @param {string} path
 * @param {string} value "" to reset it
 */
export function set(path, value) {
  const facts = controls().find((c) => c.dataset.path === path)?.dataset;
  setKey(path, facts && value === facts.default && !("follows" in facts) ? "" : value);
}

/**
 * @param {EventTarget | null} target something inside a control
 * @param {string} value
 */
function setFrom(target, value) {
  const path = target instanceof Element && target.closest(".control")?.getAttribute("data-path");
  if (!path || !(target instanceof Element)) return;
  const isSameStep = path === lastTouched && performance.now() - touchedAt < stepPause;
  lastTouched = path;
  touchedAt = performance.now();
  const together = one("#together", HTMLInputElement).checked && /^[ab]\./.test(path) && !target.closest(".team");
  const paths = together ? ["a", "b"].map((side) => side + path.slice(1)) : [path];
  edit(() => paths.forEach((each) => set(each, value)), isSameStep);
}

/** @param {HTMLElement} control */
function showControl(control) {
  const { path = "", default: usual = "" } = control.dataset;
  const value = query.get(path) ?? ("follows" in control.dataset ? resolved[path] : null) ?? usual;
  const box = boxOf(control);
  if (box !== typingIn && box.value !== value) box.value = value;
  if (box instanceof HTMLInputElement) box.placeholder = value === "" ? "varies" : "";
  box.ariaInvalid = String(path in problems);
  control.classList.toggle("changed", query.has(path));
  for (const slider of all("[type=range]", HTMLInputElement, control)) {
    const last = Number(slider.dataset.last ?? slider.max);
    if (value === "none") slider.value = slider.max;
    else if (value !== "" && Number.isFinite(Number(value))) slider.value = String(Math.min(Number(value), last));
    slider.ariaValueText = value;
  }
}

/** @param {HTMLDetailsElement} weapon */
function showWeapon(weapon) {
  const holders = ["a", "b"].filter((side) =>
    Object.entries(resolved).some(([path, held]) => path.startsWith(`${side}.`) && path.endsWith(".weapon") && held === weapon.dataset.weapon));
  const badges = one(".holders", HTMLElement, weapon);
  if (badges.textContent !== holders.join("")) {
    weapon.open ||= holders.length > 0;
    badges.replaceChildren(...holders.map((side) => make("span", { className: `side ${side}`, textContent: side, title: `Held by ${side}` })));
  }
  const fields = all(".control", HTMLElement, weapon).map((c) => `${c.dataset.path?.split(".").pop()?.replaceAll("_", " ")} ${boxOf(c).value}`);
  say(one(".digest", HTMLElement, weapon), fields.map((field) => field.replaceAll(" ", "\u00a0")).join(" · "));
}

/** The list also holds settings that have no control, such as a.weapon.cap or a misspelt one. */
function showChanges() {
  const known = new Set(all("#controls [data-problem]", HTMLElement).map((note) => note.dataset.problem));
  const items = settings().map(([path, value]) => {
    const item = make("li", { textContent: `${path}=${value}`, className: path in problems ? "bad" : "" });
    if (path in problems && !known.has(path)) item.append(make("span", { className: "problem", textContent: problems[path] }));
    const remove = make("button", { type: "button", textContent: "×", ariaLabel: `Reset ${path}` });
    remove.addEventListener("click", () => {
      edit(() => setKey(path, ""));
      byId("results").focus({ preventScroll: true });
    });
    item.append(remove);
    return item;
  });
  const list = byId("changes");
  // Leaving it alone where it is the same keeps the keyboard's place in it.
  if (list.innerHTML !== items.map((item) => item.outerHTML).join("")) list.replaceChildren(...items);
  byId("reset").hidden = items.length === 0;
}

export function showControls() {
  controls().forEach(showControl);
  all(".weapon", HTMLDetailsElement).forEach(showWeapon);
  showChanges();
  for (const note of all("#controls [data-problem], .changes [data-problem]", HTMLElement)) {
    say(note, problems[note.dataset.problem ?? ""] ?? "");
    if (note.textContent) note.closest("details")?.setAttribute("open", "");
  }
}

/**
 * @param {Record<string, string> | undefined} values if the settings could be resolved
 * @param {Record<string, string>} mistakes
 */
export function hearControls(values, mistakes) {
  resolved = values ?? resolved;
  problems = mistakes;
  showControls();
}

/**
 * Takes the controls of an edited rule file, keeping the designer's place among them.
 * @param {Document} page
 */
export function adoptControls(page) {
  const focused = document.activeElement?.id ?? "";
  const { scrollTop } = byId("settings");
  const fresh = one("#controls", HTMLElement, page);
  for (const group of all("details", HTMLDetailsElement, fresh)) {
    group.open = document.getElementById(group.id)?.hasAttribute("open") ?? group.open;
  }
  one("#together", HTMLInputElement, fresh).checked = one("#together", HTMLInputElement).checked;
  fresh.querySelector("#lineup")?.append(...(document.getElementById("lineup")?.childNodes ?? [])); // until the results bring theirs
  byId("controls").replaceChildren(...fresh.childNodes);
  showControls();
  byId("settings").scrollTop = scrollTop;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function startControls() {
  const panel = byId("controls");
  startTeams(panel);
  panel.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.closest(".control")) return;
    clearTimeout(typing);
    typingIn = target.type === "text" ? target : null;
    if (target.type === "range") {
      setFrom(target, "last" in target.dataset && target.value === target.max ? "none" : target.value);
    } else if (typingIn && target.value.trim()) {
      typing = setTimeout(() => setFrom(target, target.value.trim()), typingPause);
    }
  });
  panel.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement) || !target.matches(".value")) return;
    clearTimeout(typing);
    typingIn = null;
    setFrom(target, target.value.trim());
  });
  // Typing a value back to what it was fires no change.
  panel.addEventListener("focusout", ({ target }) => {
    if (target === typingIn) typingIn = null;
  });
  panel.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches(".undo") || !target.parentElement) return;
    setFrom(target, "");
    one("input, select", HTMLElement, target.parentElement).focus(); // the button has just been hidden
  });
  byId("reset").addEventListener("click", () => {
    undoably("Every setting was reset.", () => replaceSettings([]));
    byId("results").focus({ preventScroll: true });
  });
}
