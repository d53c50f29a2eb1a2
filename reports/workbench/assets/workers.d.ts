// What worker.js and offline.js are given by the code that is put before them.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare const site: { version: string; files: string[] };
