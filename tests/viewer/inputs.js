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
 * A CreateObject (wire.md 3), by default of a mannequin.
 * @param {number} id
 * @param {string} name
 * @param {string} physics Its physics description, up to the sequence numbers.
 */
export function create(id, name, physics = words(0x18003, 0x408, 0) + position(12, 5) + words(0x09000001, 0x02000001)) {
  const text = Buffer.alloc(Math.ceil((name.length + 2) / 4) * 4);
  text.write(name, text.writeUInt16LE(name.length), "latin1");
  return words(0xf745, id, 0x11) + physics + words(0, 0, 0, 0, 0, 0) + text.toString("hex") + words(0x10010007, 0x10, 0);
}

/** @type {(id: number, holder: number) => string} */
export const createSword = (id, holder) => create(id, "Sword", words(0x21, 0x14, 0x02000004, holder, 1));
/** @type {(id: number, scale: number, translucency: number) => string} */
export const createShade = (id, scale, translucency) =>
  create(id, "Shade", words(0x48083, 0x408) + position(12, 5) + words(0x09000001, 0x02000001) + hex(new Float32Array([scale, translucency])));
/** @type {(id: number) => string} An ObjDescEvent that swaps the head for the helmet. */
export const wearHelmet = (id) => words(0xf625, id, 0x01000011, 0x030304, 0x10000);
/** @type {(id: number) => string} A SetState with NoDraw. */
export const hide = (id) => words(0xf74b, id, 0x428, 0x10000);

/** @type {(id: number) => string} A DeleteObject. */
export const remove = (id) => words(0xf747, id, 0);

/** @type {(id: number, more?: object, position?: number[]) => object[]} A mannequin that faces north. */
export const spawn = (id, more = {}, position = [10, 10, 0]) => [
  { op: "spawn", id, ...MANNEQUIN, ...more },
  { op: "place", id, cell: CELL, position, heading: 0 },
];
/** @type {(id: number, motion: string) => object} */
export const perform = (id, motion) => ({ op: "perform", id, kind: "raw", motion });
/** @param {number} seconds */
export const wait = (seconds) => ({ op: "tick", dt: 1 / 32, count: seconds * 32 });

const [READY, WALK] = [0x41000003, 0x45000005];
/** @type {(forward: number, y: number) => string} A client's MoveToState (wire.md 6). */
const keys = (forward, y) => words(0xf7b1, 1, 0xf61c, 0x4, forward) + position(12, y) + words(0, 0, 1);
/** @type {(y: number) => string} Its AutonomousPosition. */
const report = (y) => words(0xf7b1, 1, 0xf753) + position(12, y) + words(0, 0, 1);

/** A log of a client that walks north, with times that round both ways. Its last report is 1 m too far. */
export const SESSION = [
  { t: 909.1244, dir: "s2c", hex: words(0xf746, 0x50000001) },
  { t: 909.1244, dir: "s2c", hex: create(0x80000002, "Drudge") },
  { t: 909.1244, dir: "c2s", hex: report(8) },
  { t: 909.5576, dir: "c2s", hex: keys(WALK, 8) },
  { t: 910.62412, dir: "c2s", hex: report(9.2) },
  { t: 911.6243, dir: "c2s", hex: report(10.7) },
  { t: 911.6244, dir: "s2c", hex: remove(0x80000002) },
  { t: 912.6246, dir: "c2s", hex: keys(READY, 13.2) },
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
