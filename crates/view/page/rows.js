// Where things lie in the timeline, in pixels.

import { KINDS, isNotable, marksBetween, ranked } from "#page/marks.js";

/**
 * @import { Actor, Mark } from "#page/film.js"
 * @typedef {{ actor: Actor, top: number, open: boolean }} Row
 * @typedef {{ start: number, end: number, gutter: number, x: (time: number) => number, time: (x: number) => number }} Axis
 */

export const RULER = 26;

/** The lanes of a row, from its top. A closed row has no room for most, and only a player has the last two. */
const CLOSED = { height: 25, inputs: 5, nodes: [9, 15], stances: null, events: null, messages: null, verdicts: null };
const OPEN = { height: 62, inputs: 10, nodes: [18, 18], stances: [37, 12], events: 55, messages: null, verdicts: null };
const PLAYER = { ...OPEN, height: 76, messages: 68 };
const SCORED = { ...PLAYER, height: 90, verdicts: 82 };

/** @param {{ actor: Actor, open: boolean }} row */
export function layout({ actor: { lanes }, open }) {
  if (!open) return CLOSED;
  if (lanes.has("verdicts")) return SCORED;
  return lanes.has("messages") ? PLAYER : OPEN;
}

/**
 * The height of a mark's centre, or null if its row does not show it.
 * @param {Row} row
 * @param {Mark} mark
 */
export function markLevel(row, mark) {
  // What stands out is shown even in a closed row.
  const level = layout(row)[KINDS[mark.kind].lane] ?? (isNotable(mark) ? CLOSED.inputs : null);
  return level === null ? null : row.top + level;
}

/**
 * The marks in sight that pass a test, in groups that are too close to be drawn apart. Each group
 * has its leading mark first, and lies where that one does.
 * @param {Actor} actor
 * @param {Axis} axis
 * @param {(mark: Mark) => boolean} isWanted
 * @param {number} width
 */
export function clusters(actor, { start, end, x }, isWanted, width) {
  /** @type {number[][]} */
  const groups = [];
  for (const at of marksBetween(actor, start, end).filter((at) => isWanted(actor.marks[at]))) {
    const last = groups.at(-1);
    if (last && x(actor.markTimes[at]) - x(actor.markTimes[last[0]]) < width) last.push(at);
    else groups.push([at]);
  }
  return groups.map((group) => ranked(actor, group)).map((places) => ({ places, x: x(actor.markTimes[places[0]]) }));
}
