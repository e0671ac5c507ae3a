// The other half of src/figures.rs.

/** @import { Figure, Part } from "./types.js" */
import { heap, heapWords } from "./module.js";

const [PLACE, ID, CELL, HAS_CHANGED, HAS_NEW_PARTS, PARTS, PART_COUNT, MATRICES, MATRIX_COUNT, ROW] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const PART = 3;
const MATRIX = 16;

/** @implements {Figure} */
class Drawn {
  id = 0;
  cell = 0;
  hasChanged = true;
  hasNewParts = true;
  /** @type {readonly Part[]} */
  parts = [];
  #address = 0;
  #length = 0;
  /** @type {Float32Array | undefined} */
  #view;

  get matrices() {
    // The memory's growth empties a view, and any call may grow it, such as one that reads a mesh.
    if (this.#view?.length !== this.#length) this.#view = new Float32Array(heap(), this.#address, this.#length);
    return this.#view;
  }

  /**
   * @param {Uint32Array} words
   * @param {number} row
   */
  read(words, row) {
    this.cell = words[row + CELL];
    this.hasChanged = words[row + HAS_CHANGED] !== 0;
    this.hasNewParts = words[row + HAS_NEW_PARTS] !== 0;
    if (this.hasNewParts || this.id !== words[row + ID] || this.#address === 0) {
      this.id = words[row + ID];
      this.parts = readParts(words, words[row + PARTS] / 4, words[row + PART_COUNT]);
    }
    const length = MATRIX * words[row + MATRIX_COUNT];
    if (this.#address !== words[row + MATRICES] || this.#length !== length) {
      this.#address = words[row + MATRICES];
      this.#length = length;
      this.#view = undefined;
    }
  }
}

/**
 * @param {Uint32Array} words
 * @param {number} start
 * @param {number} count
 */
function readParts(words, start, count) {
  const floats = new Float32Array(words.buffer, 4 * start, PART * count);
  return Array.from({ length: count }, (_, at) => ({
    index: words[start + PART * at],
    mesh: words[start + PART * at + 1],
    translucency: floats[PART * at + 2],
  }));
}

/** One world's figures, which are kept from call to call so that a frame allocates nothing. */
export class Figures {
  /** @type {Drawn[]} */
  #list = [];
  /**
   * The same for the caller, who may sort it by depth or cull it.
   * @type {Drawn[]}
   */
  #given = [];
  /**
   * Those that the last call amended are the first `#amendedCount`.
   * @type {Drawn[]}
   */
  #amended = [];
  #amendedCount = 0;

  /**
   * @param {number} address
   * @returns {readonly Figure[]}
   */
  amend(address) {
    const words = heapWords();
    const list = this.#list;
    const amended = this.#amended;
    for (let at = 0; at < this.#amendedCount; at++) amended[at].hasChanged = amended[at].hasNewParts = false;
    const start = address >>> 2;
    const count = words[start];
    while (list.length < count) list.push(new Drawn());
    if (list.length > count) list.length = count;
    this.#amendedCount = words[start + 1];
    for (let at = 0; at < this.#amendedCount; at++) {
      const row = start + ROW * (at + 1);
      amended[at] = list[words[row + PLACE]];
      amended[at].read(words, row);
    }
    const given = this.#given;
    for (let at = 0; at < count; at++) if (given[at] !== list[at]) given[at] = list[at];
    if (given.length > count) given.length = count;
    return given;
  }
}
