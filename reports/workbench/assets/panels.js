// Tabs that need no script of their own. A <section data-route data-keys> asks its route whenever it is in
// sight and the rules, the settings or those keys have changed. Inside it:
//
//   [data-answer]      fades while it is out of date
//   [data-error]       shows what went wrong
//   [data-progress]    is a bar for how far the work is
//   [data-key=K]       is a list or a box for the key K of the address
//   [data-ask="k=v"]   asks again, with something more in the query

import { all, say } from "./dom.js";
import { asking, changed, desk, query } from "./state.js";
import { Channel, failureOf, fill } from "./stream.js";

const panels = all("section[data-route]", HTMLElement).map((section) => ({
  section, channel: new Channel(section.dataset.route ?? ""), asked: "", isBusy: false, pinned: desk.pinned,
}));

/** @typedef {typeof panels[number]} Panel */

/** @param {Panel} panel */
const wanted = (panel) => asking(...(panel.section.dataset.keys ?? "").split(" "));

/**
 * @param {Panel} panel
 * @param {string} [more] makes it a step from the answer in sight, which stays good if the step fails
 */
function ask(panel, more = "") {
  const { section } = panel;
  Object.assign(panel, { asked: String(wanted(panel)), isBusy: true, pinned: desk.pinned });
  const answers = all("[data-answer]:not(.stale)", HTMLElement, section);
  for (const answer of answers) answer.classList.add("stale");
  void panel.channel.ask(new URLSearchParams(`${panel.asked}&${more}`), (message) => {
    fill(message);
    for (const bar of all("progress[data-progress]", HTMLProgressElement, section)) {
      bar.hidden = Boolean(message.done);
      if (message.progress) bar.value = message.progress.done / Math.max(1, message.progress.of);
    }
    if (message.query) {
      for (const [key, value] of Object.entries(message.query)) query.set(key, value);
      panel.asked = String(wanted(panel));
      changed();
    }
    if (!message.done) return;
    panel.isBusy = false;
    for (const note of all("[data-error]", HTMLElement, section)) say(note, failureOf(message));
    if (more) for (const answer of answers) answer.classList.remove("stale");
  });
}

export function showPanels() {
  for (const panel of panels) {
    for (const box of panel.section.querySelectorAll("[data-key]")) {
      const isBox = box instanceof HTMLSelectElement || (box instanceof HTMLInputElement && box !== document.activeElement);
      if (isBox) box.value = query.get(box.dataset.key ?? "") ?? "";
    }
    if (panel.section.id !== query.get("tab") || !desk.played) {
      if (panel.isBusy) forget(panel);
    } else if (panel.asked !== String(wanted(panel)) || panel.pinned !== desk.pinned) {
      ask(panel);
    }
  }
}

/** @param {Panel} panel */
function forget(panel) {
  panel.channel.cancel();
  Object.assign(panel, { asked: "", isBusy: false });
}

/** Makes every answer out of date, for when the rules themselves have changed. */
export const forgetPanels = () => panels.forEach(forget);

export function startPanels() {
  for (const panel of panels) {
    panel.section.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.ask) ask(panel, target.dataset.ask);
    });
    panel.section.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement) || !target.dataset.key) return;
      if (target.value) query.set(target.dataset.key, target.value);
      else query.delete(target.dataset.key);
      changed();
    });
  }
}
