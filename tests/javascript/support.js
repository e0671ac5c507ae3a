import { readFileSync } from "node:fs";
import { Dat, World } from "./package.js";

export const MANNEQUIN = { table: 0x09000001, setup: 0x02000001 };
export const DOOR = { table: 0x09000002, setup: 0x02000002 };
export const PARTS = 17;
export const TICK = 1 / 30;

/** What `acmotion demo -o` writes. */
export const demoBytes = readFileSync(new URL("../../crates/wasm/example/demo.dat", import.meta.url));
export const demo = new Dat(demoBytes);

/**
 * A world with the player as object 1, and no events.
 * @param {import("acmotion").WorldOptions} [options]
 */
export function withPlayer(options) {
  const world = new World(options);
  world.load(demo, MANNEQUIN);
  world.spawn(1, { ...MANNEQUIN, kind: "player" });
  world.drainEvents();
  return world;
}

/**
 * Steps for some seconds, and returns the events.
 * @param {World} world
 * @param {number} seconds
 */
export function play(world, seconds) {
  for (let tick = 0; tick < seconds * 30; tick++) world.step(TICK);
  return world.drainEvents();
}

/**
 * Lets a test pass what the types forbid.
 * @param {unknown} value
 */
export const wrong = (value) => /** @type {never} */ (value);
