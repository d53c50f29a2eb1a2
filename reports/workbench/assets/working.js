// The bar and the Stop button of an answer that is slow to come.

import { one } from "./dom.js";

/** How long work goes unannounced, in milliseconds. */
const quiet = 1000;

export class Working {
  #strip;
  #timer = 0;

  /**
   * @param {HTMLElement} within holds the template "working"
   * @param {() => void} stop
   */
  constructor(within, stop) {
    this.#strip = one(".working", HTMLElement, within);
    one("button", HTMLElement, this.#strip).addEventListener("click", stop);
  }

  begin() {
    this.end();
    one("progress", HTMLElement, this.#strip).removeAttribute("value");
    this.#timer = setTimeout(() => (this.#strip.hidden = false), quiet);
  }

  /** @param {import("./stream.js").Message} message */
  hear({ progress, done }) {
    if (progress) one("progress", HTMLProgressElement, this.#strip).value = progress.done / Math.max(1, progress.of);
    if (done) this.end();
  }

  end() {
    clearTimeout(this.#timer);
    this.#strip.hidden = true;
  }
}
