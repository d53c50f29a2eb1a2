// Changes that take something off the page, and the ways back from them.

import { add } from "./games.js";
import { notify } from "./notice.js";
import { differing, fromParts, toParts, withParts } from "./parts.js";
import { current, edit, take } from "./state.js";

/**
 * Keeps a version of a game among the deleted ones, from where it can be restored.
 * @param {import("./store.js").Parts} parts
 * @param {string} when
 */
export function setAside(parts, when) {
  add({ ...parts, name: `${parts.name}, ${when}`, deleted: String(Date.now()) });
}

/**
 * Makes a change, and offers to undo it. That puts back only what the change took, and what is untouched since.
 * @param {string} said
 * @param {() => void} change
 */
export function undoably(said, change) {
  const before = toParts(current());
  edit(change);
  const after = toParts(current());
  const losesText = before["own rules"] && before["own rules"] !== after["own rules"];
  if (losesText) setAside(before, "with earlier rules");
  const aside = losesText ? " The earlier rules are set aside in My games." : "";
  notify(said + aside, {
    Undo() {
      const now = toParts(current());
      const taken = differing(before, after).filter((part) => part !== "name");
      const untouched = taken.filter((part) => now[part] === after[part]);
      edit(() => take(fromParts(withParts(now, untouched, before))));
      if (untouched.length < taken.length) notify(`What you have changed since stays as it is.${aside}`);
    },
  });
}
