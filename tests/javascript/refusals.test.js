import assert from "node:assert/strict";
import { test } from "node:test";
import { Dat, DataError, World } from "./package.js";
import { demo, demoBytes, DOOR, MANNEQUIN, TICK, withPlayer, wrong } from "./support.js";

/** @type {Record<string, unknown>} */
const loop = {};
loop.self = loop;

/** @type {[(world: World) => unknown, string, RegExp][]} */
const MISTAKES = [
  [(world) => world.apply(1, { type: "press", command: wrong("WalkFoward") }), "TypeError", /^input.command: .*did you mean WalkForward/],
  [(world) => world.apply(1, wrong({ type: "pres" })), "TypeError", /one of .* press .*, not "pres"/],
  [(world) => world.apply(1, wrong({ type: "start", command: "Wave", sped: 2 })), "TypeError", /speed.*not "sped"/],
  [(world) => world.apply(1, { type: "start", command: "Wave", speed: NaN }), "TypeError", /^input.speed: expected a finite number, not "NaN"/],
  [(world) => world.apply(1, { type: "jump", extent: 1e300 }), "TypeError", /^input.extent: expected a finite/],
  [(world) => world.apply(1, wrong(undefined)), "TypeError", /^input: expected an object/],
  [(world) => world.apply(1, wrong(loop)), "TypeError", /circular/],
  [(world) => world.apply(2, { type: "stopCompletely" }), "MotionError", /no such object/],
  [(world) => world.remove(1.5), "TypeError", /^id: expected a whole number/],
  [(world) => world.remove(wrong("1")), "TypeError", /^id: expected a whole number/],
  [(world) => world.remove(2 ** 32 + 1), "TypeError", /^id: expected a whole number/],
  [(world) => world.obey(1, { type: "state", actions: [{ command: "Wave", stamp: 65536 }] }), "TypeError", /^movement.actions.0.stamp: /],
  [(world) => world.obeyState(1, wrong({ foward: "RunForward" })), "TypeError", /not "foward"/],
  [(world) => world.obeyState(1, { forward: wrong("Run") }), "TypeError", /unknown motion command "Run"/],
  [(world) => world.obeyState(1, { turnSpeed: Infinity }), "TypeError", /^state.turnSpeed: /],
  [(world) => world.place(1, wrong({ origin: { x: 1, y: 2 } })), "TypeError", /^position.origin.z: missing/],
  [(world) => world.spawn(1, DOOR), "DataError", /missing records: .*0x02000002/],
  [(world) => world.spawn(1, { ...MANNEQUIN, abilities: { runRate: 1, runSkill: 1 } }), "TypeError", /not both/],
  [(world) => world.step(-1), "TypeError", /^seconds: .*not negative/],
  [(world) => world.update(wrong(undefined)), "TypeError", /^seconds: /],
  [(world) => world.step(TICK, { matrices: wrong([]) }), "TypeError", /^frame.matrices: expected a Float32Array, not Array/],
  [(world) => world.step(TICK, wrong({ matrix: new Float32Array(999) })), "TypeError", /not "matrix"/],
  [(world) => world.pose(2, {}), "MotionError", /no such object/],
  [(world) => world.endStep(wrong(undefined)), "TypeError", /^moves: /],
  [(world) => world.receiveBytes(wrong("4cf70000")), "TypeError", /^message: expected a Uint8Array/],
  [(world) => world.receiveBytes(Uint8Array.of(0x4c, 0xf7, 0, 0, 1)), "DataError", /UpdateMotion/],
  [(world) => world.restore(demoBytes), "DataError", /snapshot/],
  [(world) => world.load(wrong(demoBytes), DOOR), "TypeError", /^dat: expected a Dat/],
  [(world) => world.load(demo, { table: 0x09000099 }), "DataError", /0x09000099/],
  [(world) => world.time(MANNEQUIN, { style: "NonCombat", motion: "AttackHigh1" }), "DataError", /HandCombat has one/],
  [() => new World(wrong({ strict: true })), "TypeError", /strictRetail.*not "strict"/],
  [() => new World({ frameEpsilon: 2 }), "TypeError", /frame epsilon/],
  [() => new Dat(Buffer.from("PK\x03\x04".padEnd(2000))), "DataError", /zip/i],
  [() => new Dat(new Uint8Array(2 ** 31)), "RangeError", /no room/],
  [() => demo.mesh(MANNEQUIN.table), "DataError", /0x09000001/],
];

for (const [mistake, name, message] of MISTAKES) {
  test(`refused, with nothing changed: ${mistake}`, () => {
    const world = withPlayer();
    const before = world.snapshot();
    assert.throws(() => mistake(world), { name, message });
    assert.deepEqual(world.snapshot(), before);
    assert.deepEqual(world.drainEvents(), []);
  });
}

test("what has been freed says so", () => {
  const [world, dat] = [new World(), new Dat(demoBytes)];
  for (const owner of [world, dat, world, dat]) owner.free();
  assert.throws(() => world.step(TICK), /freed/);
  assert.throws(() => dat.ids(), /freed/);
});

// Sizes are 32 bits wide here, so counts that are harmless natively could overflow.
test("damaged files, records and snapshots never trap", () => {
  let seed = 1;
  const below = (/** @type {number} */ limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  /** @param {Uint8Array} original */
  function damaged(original) {
    const bytes = Uint8Array.from(original);
    const word = [0xffffffff, 0x80000000, 0x7fffffff, 0x40000001, 0x10000000, 0][below(6)];
    const reach = below(2) ? Math.min(400, bytes.length) : bytes.length;
    new DataView(bytes.buffer).setUint32(4 * below(reach >> 2), word, true);
    return below(8) ? bytes : bytes.subarray(0, below(bytes.length));
  }
  const records = demo.ids().flatMap((id) => demo.read(id) ?? []);
  const snapshot = withPlayer().snapshot();
  /** @type {((world: World) => unknown)[]} */
  const uses = [
    (world) => world.addRecord(damaged(records[below(records.length)])),
    (world) => world.restore(damaged(snapshot)),
    (world) => {
      const dat = new Dat(damaged(demoBytes));
      try {
        world.load(dat, DOOR);
        dat.ids();
      } finally {
        dat.free();
      }
    },
  ];
  let refused = 0;
  for (let round = 0; round < 1500; round++) {
    const world = withPlayer();
    try {
      uses[round % uses.length](world);
      world.spawn(2, MANNEQUIN);
      world.obeyState(2, { forward: "RunForward" });
      world.step(1, { matrices: new Float32Array(4096), smooth: true });
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      refused++;
    }
    world.free();
  }
  assert.ok(refused > 300 && refused < 1500, `${refused} refused`);
});
