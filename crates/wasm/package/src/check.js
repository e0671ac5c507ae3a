// Checks on arguments. WebAssembly would turn a wrong one into some number without a word.

import { hasRoom } from "./generated/core.js";

/** Fewer bytes than this are copied in without asking whether they fit. */
const SURELY_FITS = 1 << 20;
/** From here up a 32-bit float has no fraction, and rounding to one would change an id. */
const WHOLE_FLOATS = 2 ** 23;

/**
 * @param {string} name
 * @param {string} what
 * @param {unknown} value
 */
export function expected(name, what, value) {
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  const found = typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : Object(value) === value ? kind : String(value);
  return new TypeError(`${name}: expected ${what}, not ${found}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function u32(name, value) {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw expected(name, "a whole number from 0 to 0xFFFFFFFF", value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function finite(name, value) {
  if (typeof value === "number" && Number.isFinite(Math.fround(value))) return value;
  throw expected(name, "a finite number", value);
}

/**
 * @param {string} name
 * @param {"a time" | "a distance"} what
 * @param {unknown} value
 */
export function notNegative(name, what, value) {
  const amount = finite(name, value);
  if (amount < 0) throw expected(name, `${what} that is not negative`, value);
  return amount;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function duration(name, value) {
  return notNegative(name, "a time", value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function boolean(name, value) {
  if (typeof value === "boolean") return value;
  throw expected(name, "a boolean", value);
}

/**
 * The place of a word in a list.
 * @param {string} name
 * @param {string} word
 * @param {readonly string[]} words
 */
export function oneOf(name, word, words) {
  const place = words.indexOf(word);
  if (place < 0) throw expected(name, `one of ${words.join(" ")}`, word);
  return place;
}

/**
 * Refuses a field that is not listed, which is likely misspelt.
 * @param {string} name
 * @param {unknown} value
 * @param {ReadonlySet<string>} known
 */
export function fields(name, value, known) {
  if (typeof value !== "object" || value === null) throw expected(name, "an object", value);
  for (const field in value) {
    if (!known.has(field)) throw expected(name, `a field among ${[...known].join(", ")}`, field);
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function bytes(name, value) {
  const view = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  if (!(view instanceof Uint8Array)) throw expected(name, "a Uint8Array or an ArrayBuffer", value);
  if (view.length >= SURELY_FITS && !hasRoom(Math.min(view.length, 0xffffffff))) {
    throw new RangeError(`${name}: WebAssembly's memory has no room for ${view.length} bytes`);
  }
  // The view of a detached buffer is empty, and cannot be copied.
  return view.length > 0 ? view : new Uint8Array();
}

/**
 * The module checks the fields. What JSON would lose or change goes as a string, so that it is
 * either understood or refused.
 * @param {unknown} argument
 */
export function json(argument) {
  return JSON.stringify(argument ?? null, (field, /** @type {unknown} */ value) => {
    if (Object.is(value, -0)) return "-0";
    if (typeof value === "number") {
      if (!Number.isFinite(value)) return String(value);
      // The module's parser may miss a double's last bit, which cannot change a 32-bit float.
      return Math.abs(value) >= WHOLE_FLOATS || field === "frameEpsilon" ? value : Math.fround(value);
    }
    return ["bigint", "function", "symbol"].includes(typeof value) ? `a ${typeof value}` : value;
  });
}

/**
 * @template T
 * @param {T | undefined} core
 * @param {string} name
 */
export function live(core, name) {
  if (!core) throw new TypeError(`this ${name} has been freed`);
  return core;
}
