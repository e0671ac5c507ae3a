// The module's half of each Dat, which worlds need and callers must not see.

/** @import * as core from "./generated/core.js" */
import { expected } from "./check.js";

/** @type {WeakMap<object, core.Dat>} */
export const files = new WeakMap();

/** @param {object} dat */
export function fileOf(dat) {
  const file = files.get(dat);
  if (!file) throw expected("dat", "a Dat that has not been freed", dat);
  return file;
}
