// Reading the server's streamed answers.

import { all, byId, messageOf } from "./dom.js";
import { send, viewed } from "./server.js";

/**
 * One line of an answer, as stream.go writes it.
 * @typedef {object} Message
 * @property {Record<string, string>} [html] markup, by the id of the element to fill
 * @property {Record<string, string>} [values] every setting, resolved
 * @property {string} [lineup] the markup of the sides
 * @property {{stage: string, done: number, of: number}} [progress]
 * @property {Record<string, string>} [problems] by the control at fault
 * @property {import("./rules.js").Mark[]} [marks] the error, on the editor's lines
 * @property {Record<string, string>} [query] keys of the address that the answer settled
 * @property {string} [text] to copy
 * @property {import("./state.js").File} [file] to download
 * @property {string} [note] about either
 * @property {string} [error]
 * @property {boolean} [done]
 */

/** A route on which a newer request cancels the older. */
export class Channel {
  #request = new AbortController();
  #route;

  /** @param {string} route */
  constructor(route) {
    this.#route = route;
  }

  cancel() {
    this.#request.abort();
  }

  /**
   * Passes on each message. The last is marked done, unless the request is cancelled.
   * @param {URLSearchParams} query
   * @param {(message: Message) => void} hear
   */
  async ask(query, hear) {
    this.cancel();
    const { signal } = (this.#request = new AbortController());
    let error = "The answer was cut off.";
    try {
      const response = await send(`${this.#route}?${query}`, viewed(), signal);
      if (!response.body) throw new Error(error);
      for await (const message of messages(response.body)) {
        if (signal.aborted) return;
        hear(message);
        if (message.done) error = "";
      }
    } catch (cause) {
      error = messageOf(cause);
    }
    if (error && !signal.aborted) hear({ done: true, error });
  }
}

/**
 * Says all that is wrong, from an answer's last line.
 * @param {Message} message
 */
export const failureOf = (message) => [message.error ?? "", ...Object.values(message.problems ?? {})].join(" ").trim();

/**
 * @param {ReadableStream<Uint8Array>} body
 * @returns {AsyncGenerator<Message>}
 */
async function* messages(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/**
 * Puts a message's markup in place. The server's templates have escaped it.
 * @param {Message} message
 */
export function fill(message) {
  for (const [id, markup] of Object.entries(message.html ?? {})) {
    byId(id).innerHTML = markup;
    byId(id).classList.remove("stale");
  }
  // The notes on the results are in sight from every tab, whose own answers often have the same.
  const said = new Set(all("#warnings .warning", HTMLElement).map((note) => note.textContent));
  for (const note of all(":is(.live:not(#warnings), #tuning, [data-answer]) .warning", HTMLElement)) {
    note.hidden = said.has(note.textContent);
  }
}
