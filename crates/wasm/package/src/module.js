// The one instance of the WebAssembly module.

import instantiate, { initSync } from "./generated/core.js";

/** @type {WebAssembly.Memory | undefined} */
let memory;
/** @type {Promise<void> | undefined} */
let loading;
let words = new Uint32Array();

/** @param {Uint8Array} module */
export function initFromBytes(module) {
  memory = initSync({ module }).memory;
  loading = Promise.resolve();
}

/** @param {string | URL | ArrayBuffer | Uint8Array | undefined} source */
export function initFrom(source) {
  loading ??= instantiate(source === undefined ? undefined : { module_or_path: source }).then(
    (exports) => {
      memory = exports.memory;
    },
    (/** @type {unknown} */ error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** The module's memory. Growth detaches it, so it must not be kept across a call. */
export function heap() {
  if (!memory) throw new Error("acmotion is not loaded yet: `await init()` first");
  return memory.buffer;
}

/** The same as words, which must not be kept either. */
export function heapWords() {
  if (words.length === 0) words = new Uint32Array(heap());
  return words;
}
