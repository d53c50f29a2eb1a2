// Telling the designer something in passing, and asking before something is lost.

import { byId, make, messageOf, one, say } from "./dom.js";

/**
 * Shows a line at the foot of the page, until it is closed or the next replaces it.
 * @param {string} text "" to take it away
 * @param {Record<string, () => unknown>} [buttons] by label
 */
export function notify(text, buttons = {}) {
  const made = Object.entries({ ...buttons, Close: () => {} }).map(([label, act]) => {
    const button = make("button", { type: "button", textContent: label });
    button.addEventListener("click", () => {
      notify("");
      attempt(act);
    });
    return button;
  });
  byId("notice").replaceChildren(...(text ? [make("span", { textContent: text }), ...made] : []));
  return made[0];
}

/**
 * Does something that may fail, and says so if it does.
 * @param {() => unknown} act
 */
export function attempt(act) {
  (async () => act())().catch((cause) => notify(messageOf(cause)));
}

/**
 * @param {string} question
 * @param {(string | HTMLElement)[]} answers after any boxes to fill in
 * @returns {Promise<string>} one of them, or "" if the designer backs out
 */
export function choose(question, ...answers) {
  const dialog = one("#question", HTMLDialogElement);
  say(byId("question-text"), question);
  one("form", HTMLFormElement, dialog).replaceChildren(
    ...answers.map((value) => (typeof value === "string" ? make("button", { value, textContent: value }) : value)),
    make("button", { value: "", textContent: "Cancel", autofocus: true }),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
