// An actor's animation, frame and root through time, as the library played them.

import { Quaternion, Vector3 } from "#vendor/three.js";

/** @typedef {{ metre: number, blend: number }} Units */

export const ROOT_GLIDES = 1;
export const POSE_GLIDES = 2;
export const GROUNDED = 4;
export const HELD = 8;

const otherOrigin = new Vector3();
const otherRotation = new Quaternion();

/**
 * The last place in an ascending list whose value is at most `limit`, or -1.
 * @param {ArrayLike<number>} values
 * @param {number} limit
 */
export function lastAtMost(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Gives a function that reads the next column: a count, and then zigzag differences, all in LEB128.
 * @param {Uint8Array} bytes
 */
export function columnReader(bytes) {
  let at = 0;
  const next = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[at++];
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value;
    }
  };
  return () => {
    const column = new Int32Array(next());
    for (let row = 0, value = 0; row < column.length; row++) {
      // Nearly every difference is one byte.
      const zigzag = bytes[at] < 0x80 ? bytes[at++] : next();
      value = (value + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
      column[row] = value;
    }
    return column;
  };
}

/** A place and a rotation for each sample. */
class Route {
  /**
   * @param {() => Int32Array} column
   * @param {Units} units
   */
  constructor(column, units) {
    this.units = units;
    this.place = [column(), column(), column()];
    this.turn = [column(), column(), column(), column()];
  }

  /**
   * @param {number} sample
   * @param {Vector3} out
   * @param {number} progress Towards the next sample.
   */
  origin(sample, out, progress = 0) {
    const [x, y, z] = this.place;
    out.set(x[sample], y[sample], z[sample]).divideScalar(this.units.metre);
    if (progress > 0) out.lerp(this.origin(sample + 1, otherOrigin), progress);
    return out;
  }

  /**
   * @param {number} sample
   * @param {Quaternion} out
   * @param {number} progress Towards the next sample.
   */
  rotation(sample, out, progress = 0) {
    const [x, y, z, w] = this.turn;
    out.set(x[sample], y[sample], z[sample], w[sample]).normalize();
    if (progress > 0) out.slerp(this.rotation(sample + 1, otherRotation), progress);
    return out;
  }
}

export class Track {
  /**
   * @param {() => Int32Array} column
   * @param {number[]} times The time of each moment.
   * @param {Units} units
   */
  constructor(column, times, units) {
    this.units = units;
    const moments = column();
    this.times = new Float64Array(moments.length);
    for (let sample = 0; sample < moments.length; sample++) this.times[sample] = times[moments[sample]];
    this.flags = column();
    /** -1 while the actor is not in the world. */
    this.model = column();
    /** -1 while it has no pose. */
    this.reel = column();
    this.frame = column();
    /** The frame that a smooth pose blends towards, relative to `frame`. */
    this.following = column();
    this.blend = column();
    /** The frame that the queue is on, relative to `frame`. */
    this.queueFrame = column();
    this.root = new Route(column, units);
    const inHand = new Route(column, units);
    /** With smooth poses, what is held goes with its holder's hand. */
    this.smoothRoot = inHand.place[0].length ? inHand : this.root;
  }

  /**
   * The sample that holds at `time`, or -1 if the actor is not in the world.
   * @param {number} time
   */
  sampleAt(time) {
    const sample = lastAtMost(this.times, time);
    return sample >= 0 && this.model[sample] >= 0 ? sample : -1;
  }

  /**
   * How far `time` is from a sample towards the next, or 0 if that one lacks `flag`.
   * @param {number} sample
   * @param {number} time
   * @param {number} flag
   */
  progress(sample, time, flag) {
    const [from, to] = [this.times[sample], this.times[sample + 1]];
    return this.flags[sample + 1] & flag ? (time - from) / (to - from) : 0;
  }

  /**
   * The height that the actor last stood at.
   * @param {number} sample
   */
  groundLevel(sample) {
    const heights = this.root.place[2];
    let stood = sample;
    while (stood > 0 && !(this.flags[stood] & GROUNDED) && this.model[stood - 1] >= 0) stood--;
    return Math.min(heights[stood], heights[sample]) / this.units.metre;
  }
}
