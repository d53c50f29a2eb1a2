// Takes in what earlier versions left in localStorage: one piece of work for each rule file.

import { failure, inherit, site, sync } from "./games.js";
import { checkWork } from "./link.js";
import { isMade, toParts } from "./parts.js";
import { facts, nameOf } from "./state.js";

const prefix = `${site}work `;

/** @param {string} text */
function checksum(text) {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${sum >>> 0}`;
}

/** The work of served files was kept under their full paths. */
function oldKeys() {
  try {
    return Object.keys(localStorage).filter((key) => (facts.served ? key === prefix + facts.served.join(" ") :
      key.startsWith(prefix) && !/[/\\]/.test(key.slice(prefix.length))));
  } catch {
    return []; // it is switched off
  }
}

/** A game's id comes from its contents, so one that was taken in before, or deleted since, is not taken again. */
export function migrate() {
  for (const key of oldKeys()) {
    const json = localStorage.getItem(key) ?? "";
    let work;
    try {
      work = checkWork(JSON.parse(json));
    } catch {
      continue; // it stays where it is
    }
    const parts = toParts({ ...work, name: nameOf(work) });
    const made = Object.keys(parts).filter(isMade).sort().map((part) => [part, parts[part]]);
    const id = `${key.slice(prefix.length)} ${checksum(JSON.stringify(made))}`;
    const isLast = key === prefix + localStorage.getItem(`${site}last`);
    if (made.length > 0) inherit(id, { ...parts, used: String(Date.now() - (isLast ? 0 : 1000)) });
    void sync().then(() => {
      if (!failure && localStorage.getItem(key) === json) localStorage.removeItem(key);
    });
  }
}
