// Tabs that need no script of their own. A <section data-route data-keys> asks its route whenever it is in
// sight and the rules, the settings or those keys have changed. Inside it:
//
//   [data-answer]      fades while it is out of date
//   [data-error]       shows what went wrong
//   .working           (the template of that name) shows progress, and stops the work
//   [data-key=K]       is a list or a box for the key K of the address
//   [data-ask="k=v"]   asks again, with something more in the query
//   [data-focus]       takes the keyboard, if the answer has replaced the button that asked for it

import { all, say } from "./dom.js";
import { asking, changed, desk, query, setKey } from "./state.js";
import { Channel, failureOf, fill } from "./stream.js";
import { Working } from "./working.js";

/** @typedef {import("./stream.js").Message} Message */

class Panel {
  asked = "";
  pinned = desk.pinned;
  isBusy = false;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.channel = new Channel(section.dataset.route ?? "");
    this.working = new Working(section, () => {
      this.channel.cancel();
      this.hear({ done: true, error: "Stopped." });
    });
  }

  wanted() {
    return String(asking(...(this.section.dataset.keys ?? "").split(" ")));
  }

  /** @param {string} [more] makes it a step from the answer in sight, which stays good if the step fails */
  ask(more = "") {
    Object.assign(this, { asked: this.wanted(), isBusy: true, pinned: desk.pinned });
    const answers = all("[data-answer]:not(.stale)", HTMLElement, this.section);
    for (const answer of answers) answer.classList.add("stale");
    for (const note of all("[data-error]", HTMLElement, this.section)) say(note, "");
    this.working.begin();
    void this.channel.ask(new URLSearchParams(`${this.asked}&${more}`), (message) => {
      this.hear(message);
      if (more && message.done) for (const answer of answers) answer.classList.remove("stale");
    });
  }

  /** @param {Message} message */
  hear(message) {
    const focused = document.activeElement;
    fill(message);
    if (focused && !focused.isConnected) all("[data-focus]", HTMLElement, this.section)[0]?.focus();
    this.working.hear(message);
    if (message.query) {
      for (const [key, value] of Object.entries(message.query)) setKey(key, value);
      this.asked = this.wanted();
      changed();
    }
    if (!message.done) return;
    this.isBusy = false;
    for (const note of all("[data-error]", HTMLElement, this.section)) say(note, failureOf(message));
  }

  forget() {
    this.channel.cancel();
    this.working.end();
    Object.assign(this, { asked: "", isBusy: false });
  }
}

const panels = all("section[data-route]", HTMLElement).map((section) => new Panel(section));

export function showPanels() {
  for (const panel of panels) {
    for (const box of panel.section.querySelectorAll("[data-key]")) {
      const isBox = box instanceof HTMLSelectElement || (box instanceof HTMLInputElement && box !== document.activeElement);
      if (isBox) box.value = query.get(box.dataset.key ?? "") ?? "";
    }
    if (panel.section.id !== query.get("tab") || !desk.played) {
      if (panel.isBusy) panel.forget();
    } else if (panel.asked !== panel.wanted() || panel.pinned !== desk.pinned) {
      panel.ask();
    }
  }
}

/** Makes every answer out of date, for when the rules themselves have changed. */
export const forgetPanels = () => panels.forEach((panel) => panel.forget());

export function startPanels() {
  for (const panel of panels) {
    panel.section.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.ask !== undefined) panel.ask(target.dataset.ask);
    });
    panel.section.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement) || !target.dataset.key) return;
      setKey(target.dataset.key, target.value);
      changed();
    });
  }
}
