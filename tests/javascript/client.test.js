// What the package adds to a client's frame. The conformance scripts compare the results with Rust's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Dat, World } from "./package.js";
import { demo, demoBytes, DOOR, PARTS, play, TICK, withPlayer, wrong } from "./support.js";

test("figures are views that outlast the memory's growth", () => {
  const world = withPlayer();
  const [figure] = world.figures(0);
  const [view, copy] = [figure.matrices, figure.matrices.slice()];
  assert.equal(copy.length, 16 * PARTS);
  assert.throws(() => new Dat(new Uint8Array(view.buffer.byteLength)), { name: "DataError" });
  assert.equal(view.length, 0);
  assert.deepEqual(figure.matrices, copy);
  assert.deepEqual(world.figures(0).map((each) => [each.id, each.hasChanged]), [[1, false]]);
});

test("a figure that takes another's place in the list has its own parts", () => {
  const world = withPlayer();
  world.load(demo, DOOR);
  world.spawn(2, { ...DOOR, kind: "object" });
  const meshes = () => world.figures(0).map(({ parts }) => parts.map(({ mesh }) => mesh));
  const [, door] = meshes();
  world.remove(1);
  assert.deepEqual(meshes(), [demo.parts(DOOR.setup)]);
  assert.deepEqual(meshes(), [door]);
});

test("a figure is changed for one call, and the list follows what comes and goes", () => {
  const world = withPlayer();
  const flags = () => world.figures(0).map(({ id, hasChanged, hasNewParts }) => [id, hasChanged, hasNewParts]);
  world.load(demo, DOOR);
  world.spawn(2, { ...DOOR, kind: "object" });
  assert.deepEqual(flags(), [[1, true, true], [2, true, true]]);
  world.step(0.2);
  assert.deepEqual(flags(), [[1, true, false], [2, false, false]]);
  world.remove(2);
  assert.deepEqual(flags(), [[1, false, false]]);
  world.spawn(2, { ...DOOR, kind: "object" });
  assert.deepEqual(flags(), [[1, false, false], [2, true, true]]);
  assert.deepEqual(flags(), [[1, false, false], [2, false, false]]);
});

test("sorting or culling the list does not spoil the next call's", () => {
  const world = withPlayer();
  world.load(demo, DOOR);
  world.spawn(2, { ...DOOR, kind: "object" });
  for (const change of /** @type {const} */ (["reverse", "shift", "pop"])) {
    Array.prototype[change].call(world.figures(0));
    world.step(0.2);
    assert.deepEqual(world.figures(0).map(({ id }) => id), [1, 2], change);
  }
});

test("what a height function throws comes out of the step, and the world goes on", () => {
  const world = withPlayer();
  world.playerInput({ type: "press", command: "WalkForward" });
  world.setHeights(() => world.now);
  assert.throws(() => world.step(TICK), /cannot use its own World/);
  world.setHeights(() => 2);
  play(world, 1);
  assert.ok(Math.abs(world.object(1).position.origin.z - 2) < 0.01);
});

test("wrong arguments are named, and lose no message", () => {
  const world = withPlayer();
  world.playerInput({ type: "press", command: "WalkForward" });
  assert.throws(() => world.drainOutgoing(wrong(0)), /counter\.actions: expected a whole number/);
  assert.throws(() => world.figures(0, wrong({ smoth: true })), /drawing: expected a field among smooth, lead/);
  assert.throws(() => world.walkTo(wrong("there"), 1), /destination: expected an object/);
  assert.throws(() => world.walkTo(1, -1), /within: expected a distance that is not negative/);
  assert.throws(() => world.setHeights(wrong(3)), /height: expected a function/);
  assert.throws(() => world.addLandblock(new Uint8Array(3)), { name: "DataError" });
  assert.throws(() => new World().playerInput({ type: "jump", extent: 1 }), { name: "MotionError" });
  const counter = { actions: 41 };
  assert.deepEqual(world.drainOutgoing(counter).map((message) => message[4]), [42]);
  assert.equal(counter.actions, 42);
});

test("a modified file's compressed record is read", () => {
  const file = Buffer.from(demoBytes);
  const plain = demo.read(DOOR.setup) ?? new Uint8Array();
  const stream = deflateSync(plain);
  // A directory entry is flags, id, offset and size. A block starts with the next one's offset.
  let entry = 0;
  while (file.readUInt32LE(entry + 4) !== DOOR.setup || file.readUInt32LE(entry + 12) !== plain.length) entry += 4;
  const start = file.readUInt32LE(entry + 8) + 4;
  file[entry] |= 1;
  file.writeUInt32LE(4 + stream.length, entry + 12);
  file.writeUInt32LE(plain.length, start);
  stream.copy(file, start + 4);
  assert.deepEqual(new Dat(file).read(DOOR.setup), plain);
});
