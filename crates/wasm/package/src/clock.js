import { duration } from "./check.js";
import * as core from "./generated/core.js";
import { heap } from "./module.js";

/** Cuts frames into the steps that the retail client takes, for use with `World.beginStep`. */
export class StepClock {
  #core;

  constructor() {
    heap();
    this.#core = new core.StepClock();
  }

  /**
   * Lets a frame's time pass.
   * @param {number} seconds
   * @returns {number[]} The length of each step that is due.
   */
  advance(seconds) {
    return [...this.#core.advance(duration("seconds", seconds))];
  }

  /** The seconds that have passed but not been stepped: how far ahead to pose. */
  get lead() {
    return this.#core.lead();
  }
}
