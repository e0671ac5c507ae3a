// What is being looked at: the time, the actor, the mark and the switches.

import { gather, isNotable, isRequest, marksBetween, ranked } from "#page/marks.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor, Film, Mark } from "#page/film.js"
 * @import { MarkOf } from "#page/marks.js"
 */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

const MILLISECOND = 0.001;

export class Player {
  /**
   * @param {Film} film
   * @param {() => void} onChange
   */
  constructor(film, onChange) {
    this.film = film;
    this.onChange = onChange;
    this.actor = film.actors[0];
    this.time = this.actor.entrance;
    /**
     * The actor's mark that was picked, until the time or the actor changes.
     * @type {number | null}
     */
    this.picked = null;
    this.speed = 1;
    this.switches = { play: false, follow: true, smooth: false, paths: true };
  }

  /** The actor's marks since the latest step, with that step's and any that the clock shows as now. */
  get marksNow() {
    const { steps, start } = this.film;
    return marksBetween(this.actor, Math.min(steps[lastAtMost(steps, this.time)] ?? start, this.time - MILLISECOND), this.time);
  }

  /** The mark to explain: the one picked, or one that stands out here, or the latest request; else -1. */
  get mark() {
    if (this.picked !== null) return this.picked;
    const { actor } = this;
    const [leading] = this.switches.play ? [] : ranked(actor, this.marksNow);
    if (leading !== undefined && isNotable(actor.marks[leading])) return leading;
    let latest = lastAtMost(actor.markTimes, this.time);
    while (latest >= 0 && !isRequest(actor.marks[latest])) latest--;
    if (latest < 0) return -1;
    const time = actor.markTimes[latest];
    return marksBetween(actor, time, time).find((at) => actor.marks[at].kind === "refusal") ?? latest;
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, this.film.start), this.film.end);
    this.picked = null;
    this.onChange();
  }

  /** @param {number} time */
  pauseAt(time) {
    this.switches.play = false;
    this.seek(time);
  }

  /**
   * Pauses at the time that the clock would show, so that typing it in comes back here.
   * @param {number} time
   */
  pauseNear(time) {
    this.pauseAt(timeNamed(this.film, time.toFixed(3)));
  }

  /** @param {number} seconds Of real time. */
  advance(seconds) {
    this.seek(this.time + seconds * this.speed);
    this.switches.play = this.time < this.film.end;
  }

  /** @param {keyof Player["switches"]} name */
  toggle(name) {
    if (name === "play" && this.switches.play) return this.pauseNear(this.time);
    this.switches[name] = !this.switches[name];
    if (name === "play" && this.time >= this.film.end) this.seek(this.film.start);
    this.onChange();
  }

  /** @param {number | undefined} speed */
  setSpeed(speed) {
    this.speed = speed ?? this.speed;
    this.onChange();
  }

  /** @param {Actor | undefined} actor */
  select(actor) {
    this.actor = actor ?? this.actor;
    this.seek(this.time);
  }

  /**
   * @param {Actor} actor
   * @param {number} mark
   */
  pick(actor, mark) {
    this.actor = actor;
    this.pauseAt(actor.markTimes[mark]);
    this.picked = mark;
  }

  /** @param {1 | -1} direction */
  stepFrame(direction) {
    const { steps, start, end } = this.film;
    const at = lastAtMost(steps, this.time);
    this.pauseAt(direction > 0 ? (steps[at + 1] ?? end) : (steps[steps[at] < this.time ? at : at - 1] ?? start));
  }

  /**
   * Picks the selected actor's next mark of some sort, if it has one.
   * @param {(mark: Mark) => boolean} isWanted
   * @param {1 | -1} direction
   */
  stepMark(isWanted, direction) {
    const next = this.beyond(gather([this.actor], isWanted), direction);
    if (next) this.pick(next.actor, next.at);
  }

  /**
   * Picks the next of these marks, and after the last the first.
   * @param {MarkOf[]} marks
   * @param {1 | -1} direction
   */
  tour(marks, direction) {
    const next = this.beyond(marks, direction) ?? marks.at(direction > 0 ? 0 : -1);
    if (next) this.pick(next.actor, next.at);
  }

  /**
   * @param {MarkOf[]} marks In order of time.
   * @param {1 | -1} direction
   */
  beyond(marks, direction) {
    const order = direction > 0 ? marks : marks.toReversed();
    const current = order.findIndex(({ actor, at }) => actor === this.actor && at === this.picked);
    return current >= 0 ? order.at(current + 1) : order.find(({ actor, at }) => (actor.markTimes[at] - this.time) * direction >= 0);
  }
}

/**
 * The time that a figure stands for: the last step or input that rounds to it, or else itself.
 * Times are printed to the millisecond at least.
 * @param {Film} film
 * @param {string} figure
 */
export function timeNamed({ times }, figure) {
  const time = Number(figure);
  const decimals = Math.max(figure.split(".")[1]?.length ?? 0, 3);
  const rounding = 0.5 * 10 ** -decimals + 4 * Number.EPSILON * Math.abs(time);
  const last = times[lastAtMost(times, time + rounding)];
  return last >= time - rounding ? last : time;
}
