/** @import { HeightFunction } from "./types.js" */

/** Stands between the module and a host's function, because an exception must not cross the module. */
export class Heights {
  #height;
  /** @type {{ error: unknown } | undefined} */
  #failure;
  /** Whether the module is waiting for the function. */
  isBusy = false;

  /** @param {HeightFunction} height */
  constructor(height) {
    this.#height = height;
  }

  /**
   * @param {number} east
   * @param {number} north
   */
  at(east, north) {
    this.isBusy = true;
    try {
      return Number(this.#height.call(undefined, east, north));
    } catch (error) {
      this.#failure ??= { error };
      return NaN;
    } finally {
      this.isBusy = false;
    }
  }

  /** Throws the first thing that the function has thrown since the last call. */
  rethrow() {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
  }
}
