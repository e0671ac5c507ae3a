// Made-up inputs for the built-in records.

const MANNEQUIN = { table: "0x09000001", setup: "0x02000001" };
const CELL = 0xa9b40001;

/** @type {(values: ArrayBufferView & { buffer: ArrayBuffer }) => string} */
const hex = (values) => Buffer.from(values.buffer).toString("hex");
/** @type {(...values: number[]) => string} */
const words = (...values) => hex(new Uint32Array(values));
/** @type {(x: number, y: number) => string} Facing north. */
const position = (x, y) => words(CELL) + hex(new Float32Array([x, y, 0, 1, 0, 0, 0]));

/**
 * A CreateObject for a mannequin (wire.md 3).
 * @param {number} id
 * @param {string} name
 */
export function create(id, name) {
  const text = Buffer.alloc(Math.ceil((name.length + 2) / 4) * 4);
  text.write(name, text.writeUInt16LE(name.length), "latin1");
  const physics = words(0x18003, 0x408, 0) + position(12, 5) + words(0x09000001, 0x02000001) + words(0, 0, 0, 0, 0);
  return words(0xf745, id, 0x11) + physics + words(0) + text.toString("hex") + words(0x10010007, 0x10, 0);
}

/** A log of a client that stands still, and then says that it is 3 m further north (wire.md 6). */
export const REPORTS = [
  { t: 100, dir: "s2c", hex: words(0xf746, 0x50000001) },
  ...[5, 8].map((y, at) => ({ t: 101 + at, dir: "c2s", hex: words(0xf7b1, at, 0xf753) + position(12, y) + words(0, 0, 1) })),
];

/**
 * A scenario in which each actor gets a new order about once a second, and seldom stands still.
 * @param {number} actors
 * @param {number} seconds
 */
export function crowd(actors, seconds) {
  let seed = 1;
  /** @param {number} below */
  const random = (below) => (seed = (seed * 48271) % 0x7fffffff) % below;
  const ids = Array.from({ length: actors }, (_, at) => at + 1);
  /** @type {object[]} */
  const ops = ids.flatMap((id) => [
    { op: "spawn", id, ...MANNEQUIN },
    { op: "place", id, cell: CELL, position: [random(30), random(30), 0], heading: random(360) },
  ]);
  const orders = [
    ["raw", "WalkForward"], ["raw", "WalkForward", "run"], ["raw", "WalkBackwards"], ["raw", "TurnRight"], ["raw", "TurnLeft"],
    ["stop_raw", "TurnRight"], ["raw", "SideStepLeft"], ["stop_raw", "SideStepLeft"], ["raw", "Wave"], ["raw", "HandCombat"],
    ["raw", "AttackHigh1"], ["raw", "NonCombat"],
  ];
  for (let tick = 0; tick < seconds * 30; tick++) {
    for (const id of ids.filter(() => random(30) === 0)) {
      const [kind, motion, hold] = orders[random(orders.length)];
      ops.push({ op: "perform", id, kind, motion, hold });
    }
    ops.push({ op: "tick", dt: 1 / 30, count: 1 });
  }
  return ops;
}
