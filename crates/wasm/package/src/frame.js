// The other half of src/frame.rs. Every array here is the caller's own or a copy, never a view of
// the module's memory.

/** @import * as core from "./generated/core.js" */
/** @import { Contact, Frame, Moves } from "./types.js" */
import * as check from "./check.js";
import { heap } from "./module.js";

const TRANSFORM = 7;
const MATRIX = 16;
/** @type {readonly Contact[]} */
const CONTACTS = ["ground", "slope", "air"];
const FRAME_FIELDS = new Set(["matrices", "transforms", "ids", "cells", "partCounts", "roots", "smooth", "ownAxes", "ahead", "moveAhead"]);

/**
 * @param {string} name
 * @param {unknown} array
 * @param {Float32ArrayConstructor | Uint32ArrayConstructor} type
 */
function checkArray(name, array, type) {
  if (!(array instanceof type)) throw check.expected(name, `a ${type.name}`, array);
}

/**
 * Checks a frame, and returns what fills it.
 * @param {core.World} world
 * @param {Frame} frame
 * @param {number} [id] The one object to pose.
 */
export function poser(world, frame, id) {
  check.fields("frame", frame, FRAME_FIELDS);
  const { matrices, transforms, ids, cells, partCounts, roots } = frame;
  if (matrices && transforms) throw new TypeError("frame: give matrices or transforms, not both");
  const parts = matrices ?? transforms;
  const width = matrices ? MATRIX : TRANSFORM;
  const columns = /** @type {const} */ ([
    ["frame.ids", ids, Uint32Array, 1],
    ["frame.cells", cells, Uint32Array, 1],
    ["frame.partCounts", partCounts, Uint32Array, 1],
    ["frame.roots", roots, Float32Array, TRANSFORM],
    [matrices ? "frame.matrices" : "frame.transforms", parts, Float32Array, width],
  ]);
  for (const [name, array, type] of columns) if (array !== undefined) checkArray(name, array, type);
  const smooth = check.boolean("frame.smooth", frame.smooth ?? false);
  const ownAxes = check.boolean("frame.ownAxes", frame.ownAxes ?? false);
  const moveAhead = check.boolean("frame.moveAhead", frame.moveAhead ?? false);
  const ahead = frame.ahead === "lead" ? undefined : check.duration("frame.ahead", frame.ahead ?? 0);

  return () => {
    const room = Math.floor((parts?.length ?? 0) / width);
    const layout = world.pose(id, width === MATRIX, smooth, ownAxes, ahead ?? world.lead(), moveAhead, room);
    const [objects, partCount] = layout;
    const lengths = columns.map((column, at) => column[3] * (at === columns.length - 1 ? partCount : objects));
    columns.forEach(([name, array], at) => {
      if (array && array.length < lengths[at]) {
        throw new RangeError(`${name}: needs a length of ${lengths[at]}, and has ${array.length}`);
      }
    });
    columns.forEach(([, array, type], at) => {
      if (array && lengths[at] > 0) array.set(new type(heap(), layout[2 + at], lengths[at]));
    });
    return partCount;
  };
}

/**
 * @param {Uint32Array} words
 * @returns {Moves}
 */
export function readMoves(words) {
  const count = words.length / (4 + 2 * TRANSFORM);
  const floats = new Float32Array(words.buffer);
  let end = 0;
  const wholes = () => words.subarray(end, (end += count));
  const transforms = () => floats.subarray(end, (end += count * TRANSFORM));
  return {
    ids: wholes(),
    contacts: Array.from(wholes(), (contact) => CONTACTS[contact]),
    fromCells: wholes(),
    from: transforms(),
    toCells: wholes(),
    to: transforms(),
  };
}

/**
 * @param {core.World} world
 * @param {Moves} moves
 */
export function commitMoves(world, moves) {
  if (!Array.isArray(moves?.contacts)) throw check.expected("moves", "what beginStep returned", moves);
  const { ids, toCells, to } = moves;
  checkArray("moves.ids", ids, Uint32Array);
  checkArray("moves.toCells", toCells, Uint32Array);
  checkArray("moves.to", to, Float32Array);
  const contacts = Uint8Array.from(moves.contacts, (contact) => check.oneOf("moves.contacts", contact, CONTACTS));
  world.endStep(ids, contacts, toCells, to);
}
