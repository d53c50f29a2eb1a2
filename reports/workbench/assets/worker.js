// The Web Worker of the static site. It is sent the compiled engine, which then takes over its messages.
/* global Go */

importScripts("wasm_exec.js");

self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module>} */ { data: module }) => {
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } finally {
    self.postMessage({ type: "exit" });
  }
};
