import { initFrom } from "./module.js";

/**
 * Loads the WebAssembly module. Await it before using anything else; in Node it has nothing to do.
 * @param {string | URL | ArrayBuffer | Uint8Array} [source] The address or the bytes of
 *   `acmotion/acmotion.wasm`, if it is not where the package left it.
 * @returns {Promise<void>}
 */
export function init(source) {
  return initFrom(source);
}
