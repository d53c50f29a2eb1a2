// The values of a curve, under the pointer or a finger. The chart has worded them.

import { all, byId, say } from "./dom.js";

/** @param {PointerEvent} event */
function show({ clientX: x, clientY: y }) {
  // A finger's events all go to what it touched first.
  const strip = document.elementFromPoint(x, y)?.closest("[data-reading]");
  hide();
  if (!strip) return;
  strip.classList.add("read");
  const tip = byId("reading");
  tip.hidden = false;
  say(tip, strip.getAttribute("data-reading") ?? "");
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(x - tip.offsetWidth / 2, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${Math.max(4, y - tip.offsetHeight - 20)}px`;
}

function hide() {
  byId("reading").hidden = true;
  for (const strip of all(".read", SVGElement)) strip.classList.remove("read");
}

export function startReadings() {
  addEventListener("pointermove", show);
  addEventListener("pointerdown", show);
  addEventListener("scroll", hide, true);
  addEventListener("keydown", hide);
}
