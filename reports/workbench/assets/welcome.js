// The first screen, and the questions that start a game.

import { all, byId, one, say } from "./dom.js";
import { attempt } from "./notice.js";
import { send } from "./server.js";
import { facts } from "./state.js";

/** @typedef {(name: string, text: string) => unknown} Begin opens rules as a new game. The name has no .star */

const dialog = one("#start", HTMLDialogElement);
const form = one("#start-form", HTMLFormElement);
/** Read now, since the page soon writes its view into the address. */
const isBareAddress = !location.search && !location.hash;
const seenKey = "riposte-welcomed";
let isStarting = false;

function wasSeen() {
  try {
    return localStorage.getItem(seenKey) !== null;
  } catch {
    return false;
  }
}

function closeWelcome() {
  byId("welcome").hidden = true;
  try {
    localStorage.setItem(seenKey, "yes");
  } catch {
    // With no storage, every visit is the first.
  }
}

/** Offers the ways to start a game. */
export function openStart() {
  dialog.showModal();
  dialog.scrollTop = 0;
  const name = one("input", HTMLInputElement, form);
  name.focus();
  name.select();
}

/** @returns {Promise<{name: string, text: string} | null>} null if an answer will not do, which is then marked */
async function writeRules() {
  /** @type {{name: string, text: string, key?: string, problem?: string}} */
  const written = await (await send("/start", Object.fromEntries(new FormData(form)))).json();
  for (const box of all("[type=text], :checked", HTMLInputElement, form)) {
    const problem = (box.name === written.key && written.problem) || "";
    say(byId(`start-${box.name}-problem`), problem);
    if (box.type === "text") box.ariaInvalid = String(Boolean(problem));
    if (!problem) continue;
    box.focus();
    box.scrollIntoView({ block: "center" });
  }
  return written.problem ? null : written;
}

/** @param {Begin} begin */
export function startWelcome(begin) {
  /** @param {() => Promise<{name: string, text: string} | null>} fetchGame may have to wait for the site's engine */
  const start = (fetchGame) => attempt(async () => {
    if (isStarting) return; // a double click makes one game
    isStarting = true;
    document.body.classList.add("starting");
    try {
      const game = await fetchGame();
      if (!game) return;
      dialog.close();
      closeWelcome();
      await begin(game.name, game.text);
    } catch (cause) {
      dialog.close(); // it would cover the notice. The answers stay
      throw cause;
    } finally {
      isStarting = false;
      document.body.classList.remove("starting");
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(writeRules);
  });
  // Enter in a box goes on to the next question. It would otherwise answer all the rest.
  const boxes = all("input", HTMLInputElement, form);
  form.addEventListener("keydown", (event) => {
    const at = boxes.findIndex((box) => box === event.target && box.type === "text");
    if (event.key !== "Enter" || event.isComposing || at < 0) return;
    event.preventDefault();
    boxes.slice(at + 1).find((box) => box.type === "text" || box.checked)?.focus();
  });
  for (const button of all("[data-example]", HTMLButtonElement)) {
    const name = button.dataset.example ?? "";
    button.addEventListener("click", () => start(async () => ({ name, text: await (await send(`/examples/${name}`)).text() })));
  }
  for (const id of ["welcome-examples", "start-examples"]) {
    byId(id).addEventListener("click", () => {
      if (!dialog.open) openStart();
      byId("start-list").focus();
      byId("start-list").scrollIntoView();
    });
  }
  for (const button of all("#welcome-start, #start-offer button", HTMLButtonElement)) {
    button.addEventListener("click", openStart);
  }
  byId("welcome-close").addEventListener("click", closeWelcome);
  byId("start-close").addEventListener("click", () => dialog.close());
  // One who came by a link, or with files of their own, has something else to look at.
  byId("welcome").hidden = !isBareAddress || facts.served !== null || wasSeen();
}
