// The static site's stand-in for the server: the same Go routes, in a Web Worker (worker_js.go).
//
// The page sends {type: "ask", id, method, url, body}, "cancel" and "ping". The worker sends "ready" and
// "pong", and for each request any number of {type: "part", id, status, headers, data}, then "end" or "failed".
// It stops cancelled work itself. One that has gone deaf is replaced, and its requests are asked again.

import { byId, messageOf, one, say } from "./dom.js";
import { facts } from "./state.js";

/** The watch's tick in milliseconds, and how many silent ticks are borne with unwanted work, and with any. */
const tick = 250;
const patience = { unwanted: 8, any: 120 };

/**
 * @typedef {{type: string, id: number, status: number, headers: Record<string, string>, data: Uint8Array, error: string}} Reply
 * @type {Map<number, {message: object, hear: (reply: Reply) => void, fail: (cause: unknown) => void}>}
 */
const open = new Map();
/** @type {Set<number>} cancelled, but not yet ended */
const unwanted = new Set();
/** @type {Worker | null} */
let worker = null;
let isReady = false;
let silence = 0;
let lastId = 0;

async function download() {
  const response = await fetch(new URL("engine.wasm.gz", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const bar = one("#loading progress", HTMLProgressElement);
  const reader = response.body.getReader();
  const first = await reader.read();
  let next = Promise.resolve(first);
  const bytes = new ReadableStream({
    async pull(stream) {
      const { done, value } = await next;
      if (done) return stream.close();
      next = reader.read();
      bar.value = Math.min(facts.engine, bar.value + value.length);
      stream.enqueue(value);
    },
  });
  // Some hosts call the file compressed, and then the browser has unpacked it already.
  const wasm = first.value?.[0] === 0x1f ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

async function workOffline() {
  await navigator.serviceWorker.register("offline.js");
  // The address without its last slash is beyond the worker's reach, but the browser remembers where the host sends it.
  const bare = new URL(".", location.href).pathname.slice(0, -1);
  if (bare && !navigator.serviceWorker.controller) await fetch(location.origin + bare);
}

const program = download();
program.then(
  // Only now, so that the engine is not fetched twice at once. Without it the site works, but not offline.
  () => workOffline().catch(() => {}),
  (cause) => say(byId("loading"), `The simulator could not be loaded (${messageOf(cause)}). Check the connection, and reload the page.`),
);

/** @param {string} [failure] ends the open requests, which are otherwise asked again */
function replaceWorker(failure) {
  worker?.terminate();
  worker = null;
  isReady = false;
  unwanted.clear();
  if (failure) for (const request of open.values()) request.fail(new Error(failure));
  if (open.size > 0) void startWorker();
}

async function startWorker() {
  const module = await program;
  if (worker) return;
  const mine = (worker = new Worker(new URL("worker.js", import.meta.url)));
  mine.onerror = () => replaceWorker("The simulator stopped unexpectedly. If these rules are very large or very deep, ask for less.");
  mine.onmessage = (/** @type {MessageEvent<Reply>} */ { data: reply }) => {
    if (mine !== worker) return;
    silence = 0;
    if (reply.type === "ready") {
      isReady = true;
      byId("loading").hidden = true;
      for (const { message } of open.values()) mine.postMessage(message);
    } else if (reply.type === "exit") {
      replaceWorker("The simulator stopped, most likely for want of memory. Ask for less.");
    } else {
      if (reply.type !== "part") unwanted.delete(reply.id);
      open.get(reply.id)?.hear(reply);
    }
  };
  mine.postMessage(module);
}

// Ticks are counted, not timed, so that a computer's sleep is not taken for a deaf worker.
setInterval(() => {
  if (!isReady || open.size + unwanted.size === 0) silence = 0;
  else if (++silence > patience.any) replaceWorker("This was stopped after 30 seconds with no sign of progress. Ask for less.");
  else if (silence > patience.unwanted && unwanted.size > 0) replaceWorker();
  else worker?.postMessage({ type: "ping", id: 0 });
}, tick);

/**
 * Answers as fetch would.
 * @param {string} url
 * @param {{method?: string, body?: string, signal?: AbortSignal}} options
 * @returns {Promise<Response>}
 */
export async function ask(url, { method = "GET", body = "", signal }) {
  await program;
  signal?.throwIfAborted();
  const id = ++lastId;
  const message = { type: "ask", id, method, url, body };
  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
    let stream;
    /** @param {unknown} cause */
    const fail = (cause) => {
      open.delete(id);
      stream?.error(cause);
      reject(cause);
    };
    /** @param {Reply} reply */
    const hear = ({ type, status, headers, data, error }) => {
      if (type === "failed") return fail(new Error(error));
      if (!stream) resolve(new Response(new ReadableStream({ start: (made) => void (stream = made) }), { status, headers }));
      stream?.enqueue(data);
      if (type === "end" && open.delete(id)) stream?.close();
    };
    open.set(id, { message, hear, fail });
    signal?.addEventListener("abort", () => {
      if (!open.has(id)) return;
      fail(signal.reason);
      if (!isReady) return;
      unwanted.add(id);
      worker?.postMessage({ type: "cancel", id });
    });
    if (isReady) worker?.postMessage(message);
    else void startWorker();
  });
}
