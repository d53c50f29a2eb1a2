// Telling the designer something in passing, and asking before something is lost.

import { byId, make, messageOf, one, say } from "./dom.js";

/** How long a notice stays, in milliseconds: any, for each character, and more for one that offers something. */
const stay = { least: 5000, character: 50, offer: 10_000 };
let leaving = 0;

/**
 * Shows a line at the foot of the page, until it has been read, is closed, or the next replaces it.
 * @param {string} text "" to take it away
 * @param {Record<string, () => unknown>} [buttons] by label
 */
export function notify(text, buttons = {}) {
  const notice = byId("notice");
  const made = Object.entries({ ...buttons, Close: () => {} }).map(([label, act]) => {
    const button = make("button", { type: "button", textContent: label });
    button.addEventListener("click", () => {
      notify("");
      attempt(act);
    });
    return button;
  });
  // Nothing outside an open dialog can be clicked.
  const place = document.querySelector("#games[open]") ?? document.body;
  if (notice.parentElement !== place) place.append(notice);
  notice.replaceChildren(...(text ? [make("span", { textContent: text }), ...made] : []));
  const leave = () => {
    const isWanted = document.hidden || notice.matches(":focus-within, :has(progress)") ||
      (notice.matches(":hover") && matchMedia("(hover: hover)").matches);
    if (isWanted) leaving = setTimeout(leave, stay.least);
    else notify("");
  };
  clearTimeout(leaving);
  if (text) leaving = setTimeout(leave, stay.least + stay.character * text.length + (made.length > 1 ? stay.offer : 0));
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
