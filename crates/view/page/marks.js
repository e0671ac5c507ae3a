// The kinds of mark, and finding an actor's marks by time.

import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor, Mark } from "#page/film.js"
 * @typedef {{ actor: Actor, at: number }} MarkOf
 */

/**
 * Each kind's lane, and what it is called in the legend and over its card. Where marks coincide,
 * the kind that is listed first leads.
 */
export const KINDS = /** @type {const} */ ({
  refusal: { lane: "inputs", name: "refusal", title: "Request" },
  miss: { lane: "verdicts", name: "miss", title: "Interval" },
  mismatch: { lane: "messages", name: "mismatch", title: "Message" },
  hit: { lane: "events", name: "hit", title: "Hit" },
  input: { lane: "inputs", name: "input", title: "Request" },
  exact: { lane: "verdicts", name: "exact", title: "Interval" },
  unscored: { lane: "verdicts", name: "not scored", title: "Interval" },
  sent: { lane: "messages", name: "we send", title: "Message" },
  excused: { lane: "messages", name: "unpredictable", title: "Message" },
  hook: { lane: "events", name: "hook", title: "Hook" },
  done: { lane: "events", name: "completion", title: "Completion" },
  event: { lane: "events", name: "other", title: "Event" },
});

const ORDER = Object.keys(KINDS);

/** @param {Mark} mark */
export const rank = (mark) => ORDER.indexOf(mark.kind);

/** @param {Mark} mark */
export const isRequest = (mark) => KINDS[mark.kind].lane === "inputs";

/** @param {Mark} mark */
export const isVerdict = (mark) => KINDS[mark.kind].lane === "verdicts";

/**
 * Whether a mark is explained as soon as the playhead rests on it.
 * @param {Mark} mark
 */
export const isNotable = (mark) => rank(mark) < ORDER.indexOf("input");

/**
 * The places of the marks from one time to another.
 * @param {Actor} actor
 * @param {number} start
 * @param {number} end
 */
export function marksBetween({ markTimes }, start, end) {
  let first = lastAtMost(markTimes, start) + 1;
  while (markTimes[first - 1] === start) first--;
  return Array.from({ length: lastAtMost(markTimes, end) + 1 - first }, (_, count) => first + count);
}

/**
 * The same places with the leading mark first.
 * @param {Actor} actor
 * @param {number[]} places
 */
export const ranked = ({ marks }, places) => places.toSorted((a, b) => rank(marks[a]) - rank(marks[b]));

/**
 * The actors' marks that pass a test, in order of time.
 * @param {Actor[]} actors
 * @param {(mark: Mark) => boolean} isWanted
 * @returns {MarkOf[]}
 */
export function gather(actors, isWanted) {
  return actors
    .flatMap((actor) => actor.marks.flatMap((mark, at) => (isWanted(mark) ? [{ actor, at }] : [])))
    .sort((a, b) => a.actor.markTimes[a.at] - b.actor.markTimes[b.at]);
}
