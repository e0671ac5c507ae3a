// What is being looked at: the time, the actor, the mark and the switches.

import { lastAtMost } from "#page/track.js";

/** @import { Actor, Film, Mark } from "#page/film.js" */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** @param {Mark} mark */
export const isRequest = (mark) => mark.kind === "input" || mark.kind === "refusal";

export class Player {
  /**
   * @param {Film} film
   * @param {() => void} onChange
   */
  constructor(film, onChange) {
    this.film = film;
    this.onChange = onChange;
    this.time = film.start;
    this.actor = film.actors[0];
    /**
     * The actor's mark that was picked, until the time or the actor changes.
     * @type {number | null}
     */
    this.picked = null;
    this.speed = 1;
    this.switches = { play: false, follow: true, smooth: false, paths: true };
    /** Every actor's refusals, in order of time. */
    this.refusals = film.actors
      .flatMap((actor) => [...actor.marks.keys()].filter((at) => actor.marks[at].kind === "refusal").map((at) => ({ actor, at })))
      .sort((a, b) => a.actor.markTimes[a.at] - b.actor.markTimes[b.at]);
  }

  /** The mark to explain: the one picked, or else the actor's latest request; -1 if there is none. */
  get mark() {
    let at = lastAtMost(this.actor.markTimes, this.time);
    while (at >= 0 && !isRequest(this.actor.marks[at])) at--;
    return this.picked ?? at;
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

  /** @param {number} seconds Of real time. */
  advance(seconds) {
    this.seek(this.time + seconds * this.speed);
    this.switches.play = this.time < this.film.end;
  }

  /** @param {keyof Player["switches"]} name */
  toggle(name) {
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

  /** @param {1 | -1} direction */
  stepRequest(direction) {
    const { marks, markTimes } = this.actor;
    let at = this.mark;
    if (direction > 0 || markTimes[at] === this.time) at += direction;
    while (marks[at] && !isRequest(marks[at])) at += direction;
    if (marks[at]) this.pick(this.actor, at);
  }

  /** @param {1 | -1} direction */
  stepRefusal(direction) {
    const order = direction > 0 ? this.refusals : this.refusals.toReversed();
    const current = order.findIndex(({ actor, at }) => actor === this.actor && at === this.picked);
    const beyond = current >= 0 ? order[current + 1] : order.find(({ actor, at }) => (actor.markTimes[at] - this.time) * direction >= 0);
    const next = beyond ?? order[0];
    if (next) this.pick(next.actor, next.at);
  }
}
