// The states that the workloads give, and which goes to whom.

/** @import { MotionState } from "acmotion" */

/** @type {MotionState[]} */
export const STATES = [
  { forward: "Ready", forwardSpeed: 1, turn: null, turnSpeed: 1 },
  { forward: "Ready", forwardSpeed: 1, turn: null, turnSpeed: 1 },
  { forward: "WalkForward", forwardSpeed: 1, turn: null, turnSpeed: 1 },
  { forward: "WalkForward", forwardSpeed: 1, turn: "TurnRight", turnSpeed: -1 },
  { forward: "RunForward", forwardSpeed: 1.5, turn: null, turnSpeed: 1 },
  { forward: "RunForward", forwardSpeed: 2.5, turn: null, turnSpeed: 1 },
  { forward: "RunForward", forwardSpeed: 2, turn: "TurnRight", turnSpeed: 1.5 },
  { forward: "Ready", forwardSpeed: 1, turn: "TurnRight", turnSpeed: 1 },
];

/**
 * @param {number} actor
 * @param {number} tick
 */
export function pick(actor, tick) {
  let z = BigInt.asUintN(64, BigInt(actor * 300 + tick + 1) * 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return Number((z ^ (z >> 31n)) >> 61n);
}
