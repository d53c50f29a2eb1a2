// Starts the page, and works its tabs, menus and pin.

import { showControls, startControls } from "./controls.js";
import { all, byId, one, say } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { onTyping, showEditor } from "./editor.js";
import { begin, showFiles, startFiles } from "./files.js";
import { startKeeping } from "./keep.js";
import { showGames, startGames } from "./list.js";
import { attempt, notify } from "./notice.js";
import { showPanels, startPanels } from "./panels.js";
import { startReadings } from "./readings.js";
import { startRecipes } from "./recipes.js";
import { showResults } from "./results.js";
import { follow, hearTyping, showRules } from "./rules.js";
import {
  changed, desk, edit, inHand, isSite, onChange, pin, pinned, query, replaceSettings, same, setKey, split, update,
} from "./state.js";
import { showTables } from "./tables.js";
import { showTune, startTune, suggestTune } from "./tune.js";
import { undoably } from "./undo.js";
import { startWelcome } from "./welcome.js";

const tabs = all("button[data-tab]", HTMLButtonElement);
const panes = all("button[data-pane]", HTMLButtonElement);
const foes = all("[name=foe]", HTMLInputElement);
// The same width as in page.css. A wide page always shows a pane beside the results. A narrow one has them as tabs.
const narrow = matchMedia("(max-width: 56rem)");
/** @type {Map<string | undefined, number>} how far each tab was scrolled */
const places = new Map();

/** @param {string | null} name */
const isPane = (name) => panes.some((button) => button.dataset.pane === name);
const scroller = () => (narrow.matches ? document.documentElement : byId("results"));

function showPage() {
  const asked = tabs.find((button) => button.dataset.tab === query.get("tab"))?.dataset.tab ?? "settings";
  const tab = isPane(asked) && !narrow.matches ? "plots" : asked;
  const pane = narrow.matches ? tab : [query.get("pane"), asked].find(isPane) ?? "settings";
  Object.assign(document.body.dataset, { tab, pane });
  for (const button of tabs) button.ariaPressed = String(button.dataset.tab === tab);
  for (const button of panes) button.ariaPressed = String(button.dataset.pane === pane);
  for (const section of all("main > section", HTMLElement)) section.classList.toggle("shown", section.id === tab);
  for (const radio of foes) radio.checked = (radio.value === "equal") === (query.get("foe") === "equal");
  if (pane === "rules") showEditor();

  byId("unpin").hidden = byId("restore").hidden = byId("pinned").hidden = !query.has("pin");
  say(byId("pin"), query.has("pin") ? "Re-pin" : "Pin");
  say(byId("pinned"), `Pinned: ${pinned().join(", ") || "the defaults"}`);
}

/** @param {string} tab */
function showTab(tab) {
  places.set(document.body.dataset.tab, scroller().scrollTop);
  if (!narrow.matches) setKey("pane", document.body.dataset.pane ?? "");
  setKey("tab", tab);
  if (narrow.matches && !document.querySelector("#notice progress")) notify(""); // it would cover what was asked for
  if (tab === "tune") suggestTune();
  changed();
  scroller().scrollTo(0, places.get(tab) ?? 0);
}

/**
 * @param {HTMLElement} element
 * @param {string} key of the query, which says what is in sight
 * @param {string} value
 */
function setOnClick(element, key, value) {
  element.addEventListener("click", () => {
    setKey(key, value);
    changed();
  });
}

function backToPin() {
  const files = desk.pinned && !same(desk.pinned, inHand()) ? desk.pinned : null;
  undoably(`Back at the pinned settings${files ? " and rules" : ""}.`, () => {
    replaceSettings(pinned().map(split));
    if (files) update({ own: files });
  });
}

function startButtons() {
  for (const button of tabs) button.addEventListener("click", () => showTab(button.dataset.tab ?? ""));
  for (const button of panes) setOnClick(button, "pane", button.dataset.pane ?? "");
  for (const radio of foes) setOnClick(radio, "foe", radio.value);
  byId("pin").addEventListener("click", () => edit(pin));
  byId("restore").addEventListener("click", backToPin);
  byId("unpin").addEventListener("click", () => {
    edit(() => setKey("pin", ""));
    byId("pin").focus();
  });
  addEventListener("keydown", (event) => {
    if (!event.altKey || event.ctrlKey || event.metaKey || event.code !== "KeyP" || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    edit(pin);
  });
  // The second click of a double one lands on whatever the first has moved under the pointer. A few buttons count.
  addEventListener("click", (event) => {
    const button = event.detail > 1 && event.target instanceof Element && event.target.closest("button");
    if (!button || button.matches("[data-do=more], [data-do=fewer], [data-ask]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  for (const skip of all(".skip", HTMLAnchorElement)) {
    skip.addEventListener("click", (event) => {
      event.preventDefault(); // the fragment is the link's
      if (narrow.matches) showTab("plots");
      byId("results").focus({ preventScroll: true });
    });
  }
}

/** A menu closes on a choice, on Escape, and when the designer turns to something else. */
function startMenus() {
  for (const menu of all(".menu", HTMLDetailsElement)) {
    const summary = one("summary", HTMLElement, menu);
    const close = () => {
      if (menu.contains(document.activeElement)) summary.focus();
      menu.open = false;
    };
    addEventListener("keydown", ({ key }) => key === "Escape" && close());
    addEventListener("click", ({ target }) => target instanceof Node && !summary.contains(target) && close());
    addEventListener("focusin", ({ target }) => target instanceof Node && !menu.contains(target) && close());
  }
}

for (const start of [startControls, startTune, startPanels, startButtons, startMenus, startFiles, startGames]) start();
startDownloads();
startReadings();
startWelcome(begin);
startRecipes();
onTyping(hearTyping);
const opening = startKeeping(); // it hears of each change first, so that nothing comes between an edit and its keeping
for (const show of [showRules, showResults, showPage, showControls, showFiles, showTables, showGames, showPanels, showTune]) {
  onChange(show);
}
narrow.addEventListener("change", showPage);
showPage();
showControls();
attempt(async () => {
  try {
    await opening;
    if (query.get("tab") === "tune") suggestTune();
  } finally {
    if (!isSite) void follow();
  }
});
