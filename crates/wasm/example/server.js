// What a server would say. A real client gives each message's bytes to `receiveBytes`.

/** @import { World } from "acmotion" */
import { PhysicsState } from "acmotion";

export const ME = 1;
export const LANDBLOCK = 0xa9b4ffff;
/** At the foot of the hill, facing east. */
export const START = { cell: 0xa9b40002, origin: { x: 16, y: 30, z: 0 }, rotation: { w: Math.SQRT1_2, x: 0, y: 0, z: -Math.SQRT1_2 } };

const [ARROW_SETUP, SWORD_SETUP] = [0x02000003, 0x02000004];
const SWORD = 2;
const RIGHT_HAND = 1;
const [FIRST_ARROW, MOST_ARROWS] = [100, 20];
const [ARROW_SPEED, ARROW_LIFT] = [16, 4];

/** @param {World} world */
export function logIn(world) {
  world.receive(ME, { type: "player" });
  world.receive(ME, { type: "create", table: 0x09000001, setup: 0x02000001, creature: true, position: START });
  world.receive(SWORD, { type: "create", setup: SWORD_SETUP, parent: ME, location: RIGHT_HAND });
}

/**
 * Looses an arrow the way that the player faces. The oldest is made anew once there are enough.
 * @param {World} world
 * @param {number} shots How many have gone before.
 */
export function shoot(world, shots) {
  const { cell, origin, rotation } = world.object(ME).position;
  const [east, north] = [-2 * rotation.w * rotation.z, 1 - 2 * rotation.z ** 2];
  const { GRAVITY, MISSILE, ALIGN_TO_PATH, INELASTIC, REPORT_COLLISIONS } = PhysicsState;
  world.receive(FIRST_ARROW + (shots % MOST_ARROWS), {
    type: "recreate",
    setup: ARROW_SETUP,
    physics: GRAVITY | MISSILE | ALIGN_TO_PATH | INELASTIC | REPORT_COLLISIONS,
    position: { cell, origin: { x: origin.x + east, y: origin.y + north, z: origin.z + 1.4 }, rotation },
    velocity: { x: ARROW_SPEED * east, y: ARROW_SPEED * north, z: ARROW_LIFT },
    friction: 1,
  });
}
