// Starts the page, works its tabs and buttons, and follows the rule file.

import { adoptControls, showControls, startControls } from "./controls.js";
import { alarm, all, byId, one, say } from "./dom.js";
import { forgetResults, showLog, showResults } from "./results.js";
import { asking, changed, link, onChange, pin, pinned, query, replaceSettings, split } from "./state.js";
import { loadTune, showTune, startTune, suggestTune } from "./tune.js";

/** How often to ask whether the rule file has been saved, in milliseconds. */
const followEvery = 400;

const tabs = all(".tabs button", HTMLButtonElement);
const foes = all("[name=foe]", HTMLInputElement);
// The same width as in page.css. A wide page always shows the settings, so they have no tab.
const narrow = matchMedia("(max-width: 56rem)");

function showPage() {
  const asked = tabs.find((button) => button.dataset.tab === query.get("tab"))?.dataset.tab ?? "settings";
  const tab = asked === "settings" && !narrow.matches ? "plots" : asked;
  document.body.dataset.tab = tab;
  for (const button of tabs) button.ariaPressed = String(button.dataset.tab === tab);
  for (const radio of foes) radio.checked = (radio.value === "equal") === (query.get("foe") === "equal");

  byId("unpin").hidden = byId("restore").hidden = byId("pinned").hidden = !query.has("pin");
  say(byId("pin"), query.has("pin") ? "Re-pin" : "Pin");
  say(byId("pinned"), `Pinned: ${pinned().join(", ") || "the defaults"}`);
  one("#study", HTMLAnchorElement).search = String(asking("pin"));
}

/**
 * @param {HTMLElement} element
 * @param {() => void} edit changes the query
 */
function editOnClick(element, edit) {
  element.addEventListener("click", () => {
    edit();
    changed();
  });
}

/**
 * @param {string} id
 * @param {() => string} text
 */
function copyOnClick(id, text) {
  const button = byId(id);
  const label = button.textContent ?? "";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      prompt("Copy this:", text());
      return;
    }
    say(button, "Copied");
    say(byId("copied"), "Copied");
    setTimeout(() => {
      say(button, label);
      say(byId("copied"), "");
    }, 1200);
  });
}

function startButtons() {
  for (const button of tabs) {
    editOnClick(button, () => {
      for (const scroller of [window, byId("results")]) scroller.scrollTo(0, 0);
      query.set("tab", button.dataset.tab ?? "");
      if (button.dataset.tab === "tune") suggestTune();
    });
  }
  for (const radio of foes) editOnClick(radio, () => (radio.value ? query.set("foe", radio.value) : query.delete("foe")));
  editOnClick(byId("pin"), pin);
  editOnClick(byId("restore"), () => replaceSettings(pinned().map(split)));
  editOnClick(byId("unpin"), () => {
    query.delete("pin");
    byId("pin").focus();
  });
  editOnClick(byId("another"), () => query.set("fight", String((Number(query.get("fight") ?? 1) || 0) + 1)));
  copyOnClick("copy-link", link);
  copyOnClick("copy-command", () => byId("command").textContent ?? "");
}

/** @param {string} route */
async function get(route) {
  const response = await fetch(`${route}?${new URLSearchParams({ rules: query.get("rules") ?? "" })}`);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function adoptRules() {
  const page = new DOMParser().parseFromString(await (await get("/")).text(), "text/html");
  document.body.dataset.version = page.body.dataset.version;
  for (const id of ["offers", "stat"]) byId(id).replaceWith(one(`#${id}`, HTMLElement, page));
  adoptControls(page);
  loadTune();
  forgetResults();
  changed();
}

/** Polls, since a connection held open by each tab would soon use up the browser's few. */
async function follow() {
  try {
    /** @type {{version: string, mistake: string}} */
    const status = await (await get("/status")).json();
    alarm("mistake", status.mistake);
    if (status.version !== document.body.dataset.version || !byId("stopped").hidden) await adoptRules();
    byId("stopped").hidden = true;
  } catch {
    byId("stopped").hidden = false;
  }
  setTimeout(follow, followEvery);
}

startControls();
startTune();
startButtons();
for (const show of [showResults, showPage, showControls, showLog, showTune]) onChange(show);
narrow.addEventListener("change", showPage);
if (query.get("tab") === "tune") suggestTune();
changed();
void follow();
