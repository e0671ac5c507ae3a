/** Bytes are malformed, records are missing, or a table lacks what was asked of it. */
export class DataError extends Error {
  /** @override */
  name = "DataError";
}

/** A call names an object that does not exist, or gives a number that no object can take. */
export class MotionError extends Error {
  /** @override */
  name = "MotionError";

  /**
   * @param {string} message
   * @param {number} code
   * @param {string} reason
   */
  constructor(message, code, reason) {
    super(message);
    /** The retail client's code. */
    this.code = code;
    /** The name that servers use for the code, such as `NoPhysicsObject`. */
    this.reason = reason;
  }
}
