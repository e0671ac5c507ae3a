/** @import * as T from "acmotion" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Dat, MoveFlags, PhysicsState, StepClock, World } from "./package.js";
import { demo, demoBytes, DOOR, MANNEQUIN, PARTS, play, TICK, withPlayer } from "./support.js";

const at = (x = 0, y = 0, z = 0) => ({ origin: { x, y, z } });
/** @type {(rotation: T.Quat) => number} */
const heading = ({ w, z }) => ((-2 * Math.atan2(z, w) * 180) / Math.PI + 720) % 360;

test("a name, a number and either way of giving a state all play alike", () => {
  /** @type {((world: World) => void)[]} */
  const ways = [
    (world) => world.obeyState(1, { forward: "RunForward", forwardSpeed: 2, sidestep: "SideStepRight", sidestepSpeed: -1 }),
    (world) => world.obeyState(1, { forward: 0x44000007, forwardSpeed: 2, sidestep: "0x6500000F", sidestepSpeed: -1 }),
    (world) => world.obey(1, { type: "state", forward: "RunForward", forwardSpeed: 2, sidestep: 0x6500000f, sidestepSpeed: -1 }),
  ];
  const [first, ...others] = ways.map((give) => {
    const world = withPlayer();
    give(world);
    play(world, 1);
    const { x, y } = world.object(1).position.origin;
    assert.ok(x < 0 && y > 4);
    return world.snapshot();
  });
  for (const other of others) assert.deepEqual(other, first);
});

test("names follow the world's numbering", () => {
  assert.equal(new World().commandName(0x43000118), "SnowAngelState");
  assert.equal(new World({ numbering: "september2013" }).commandName(0x43000118), "AFKState");
  assert.equal(new World().commandName(0x10000999), "0x10000999");
});

test("one call steps every actor and fills the arrays", () => {
  const world = withPlayer();
  world.load(demo, DOOR);
  world.spawn(9, { ...DOOR, kind: "object", position: { cell: 0xa9b40001, ...at(3, 4) } });
  const frame = {
    ids: new Uint32Array(2),
    cells: new Uint32Array(2),
    partCounts: new Uint32Array(2),
    roots: new Float32Array(14),
    matrices: new Float32Array(16 * (PARTS + 3)).fill(7),
  };
  world.step(TICK, frame);
  assert.deepEqual([...frame.ids, ...frame.cells, ...frame.partCounts], [1, 9, 0, 0xa9b40001, PARTS, 2]);
  assert.deepEqual([...frame.roots.subarray(7)], [3, 4, 0, 1, 0, 0, 0]);
  const door = new Float32Array(32);
  assert.equal(world.pose(9, { matrices: door }), 2);
  assert.deepEqual(frame.matrices.subarray(16 * PARTS, 16 * (PARTS + 2)), door);
  assert.ok(frame.matrices.subarray(16 * (PARTS + 2)).every((value) => value === 7));

  const placed = door[13];
  world.pose(9, { matrices: door, ownAxes: true });
  assert.ok(Math.abs(placed - door[13] - 4) < 1e-6);
});

test("a short array is not written, and the error gives its length", () => {
  const frame = { ids: new Uint32Array(1), transforms: new Float32Array(7 * PARTS - 1) };
  assert.throws(() => withPlayer().poseAll(frame), { name: "RangeError", message: "frame.transforms: needs a length of 119, and has 118" });
  assert.equal(frame.ids[0], 0);
});

test("results outlast the growth of the module's memory", () => {
  const world = withPlayer();
  world.apply(1, { type: "press", command: "WalkForward" });
  const frame = { matrices: new Float32Array(16 * PARTS) };
  world.poseAll(frame);
  const moves = world.beginStep(TICK);
  const kept = [moves.to, world.snapshot(), demo.read(MANNEQUIN.table), frame.matrices];
  const copies = structuredClone(kept);

  const large = new Dat(Buffer.concat([demoBytes], 64 << 20));
  assert.deepEqual(kept, copies);
  world.endStep(moves);
  assert.equal(world.poseAll(frame), PARTS);
  large.free();
});

test("a host's own physics stops a walk at a wall and starts a fall", () => {
  const [world, clock] = [withPlayer({ flatGround: false }), new StepClock()];
  world.apply(1, { type: "press", command: "WalkForward" });
  assert.deepEqual(clock.advance(0.01), []);
  assert.equal(clock.lead, Math.fround(0.01));
  for (const seconds of clock.advance(1.9)) {
    const moves = world.beginStep(seconds);
    assert.equal(moves.from[1], world.object(1).position.origin.y);
    moves.to[1] = Math.min(moves.to[1], 1);
    world.endStep(moves);
  }
  assert.equal(world.object(1).position.origin.y, 1);

  const moves = world.beginStep(TICK);
  assert.throws(() => world.endStep({ ...moves, to: moves.to.map(() => NaN) }), /^TypeError: moves.to: move 0 /);
  moves.contacts[0] = "air";
  world.endStep(moves);
  assert.equal(world.status(1).substate, "Falling");
  assert.throws(() => world.endStep(moves), /not the moves of a step that has begun/);
});

test("an object waits for its records, and appears in the state that it was given meanwhile", async () => {
  const world = new World();
  assert.deepEqual(world.receive(5, { type: "create", ...MANNEQUIN, creature: true, position: at() }), { outcome: "deferred" });
  assert.deepEqual(world.neededRecords(), [MANNEQUIN.setup, MANNEQUIN.table]);
  assert.deepEqual(world.drainEvents().flatMap((event) => (event.type === "needsRecord" ? event.record : [])), world.neededRecords());

  /** @type {number[]} */
  const asked = [];
  /** @type {T.RecordSource} */
  const source = async (id) => (asked.push(id), demo.read(id));
  const loading = Promise.all([world.fetchMissing(source), world.fetchMissing(source)]);
  world.receive(5, { type: "motion", instance: 0, sequence: 1, control: 0, movement: { type: "state", forward: "Sitting" } });
  world.step(TICK);
  assert.equal(world.has(5), false);

  assert.deepEqual(await loading, [[], []]);
  assert.equal(world.status(5).substate, "Sitting");
  assert.equal(new Set(asked).size, asked.length);
});

test("a source may fail, send the wrong record, or lack one", async () => {
  const world = new World();
  await assert.rejects(world.fetchMissing(() => Promise.reject(new Error("offline")), DOOR), /offline/);
  await assert.rejects(world.fetchMissing(() => demo.read(MANNEQUIN.table), { table: DOOR.table }), /0x09000002 says that it is 0x09000001/);
  const absent = await world.fetchMissing((id) => (id >>> 24 === 3 ? undefined : demo.read(id)), DOOR);
  assert.ok(absent.length > 0 && absent.every((id) => id >>> 24 === 3));
  world.spawn(1, DOOR);
  assert.deepEqual(world.ids(), [1]);
});

test("a snapshot continues in a world that loads what it needs", () => {
  const [world, twin] = [withPlayer(), new World()];
  world.apply(1, { type: "moveToPosition", target: at(5, 5) });
  play(world, 0.5);
  const saved = world.snapshot();
  assert.throws(() => twin.restore(saved), { name: "DataError", message: /0x09000001/ });
  assert.ok(twin.missing(saved).includes(MANNEQUIN.table));
  twin.load(demo, saved);
  twin.restore(saved);
  assert.deepEqual(play(twin, 2), play(world, 2));
  assert.deepEqual(twin.object(1), world.object(1));
});

test("a refusal is returned, and is explained", () => {
  const world = withPlayer();
  assert.equal(world.apply(1, { type: "press", command: "HandCombat" }), null);
  world.explaining = true;
  const answer = world.apply(1, { type: "press", command: "Wave" });
  assert.deepEqual([answer?.code, answer?.reason], [0x42, "CantChatEmoteInCombat"]);
  const refusal = world.drainExplanations().find(({ verdict }) => verdict === "refused");
  assert.deepEqual([refusal?.id, refusal?.command, refusal?.error], [1, "Wave", "CantChatEmoteInCombat"]);
});

test("an attack's timing has the hook that playing it fires, each time", () => {
  const world = withPlayer();
  const route = world.routes(MANNEQUIN).find(({ motion }) => motion === "AttackHigh1");
  assert.ok(route);
  const blow = world.time(MANNEQUIN, route).hooks.find(({ hook }) => hook.type === "Attack");
  assert.ok(blow);
  world.apply(1, { type: "press", command: "HandCombat" });
  for (let time = 0; time < 2; time++) {
    world.apply(1, { type: "press", command: "AttackHigh1" });
    const fired = play(world, 3).flatMap((event) => (event.type === "hook" && event.hook.type === "Attack" ? event.hook : []));
    assert.deepEqual(fired, [blow.hook]);
    assert.ok(Object.isFrozen(fired[0].left));
  }
});

test("every decoded update takes effect", () => {
  const world = withPlayer();
  const creation = { ...MANNEQUIN, creature: true, position: at(), sequences: { instance: 3 } };
  /** @param {T.Update} update */
  const send = (update) => {
    assert.deepEqual(world.receive(2, update), { outcome: "applied" });
    return world.object(2);
  };
  const place = (sequence = 1) => ({ instance: 3, sequence, teleport: sequence, force: 0, position: at(sequence), contact: true });
  /** @type {T.MotionUpdate} */
  const motion = { instance: 3, sequence: 1, control: 0, movement: { type: "state", actions: [{ command: "Wave", stamp: 1 }] } };

  assert.equal(send({ type: "create", ...creation, scale: 2 }).scale, 2);
  assert.equal(send({ type: "position", ...place(1) }).position.origin.x, 1);
  assert.equal(send({ type: "positionAndMotion", position: place(2), motion }).position.origin.x, 2);
  assert.ok(world.status(2).waiting.some(({ command }) => command === "Wave"));
  assert.equal(world.receive(2, { type: "motion", ...motion }).outcome, "dropped");
  send({ type: "vector", instance: 3, sequence: 1, velocity: { x: 0, y: 0, z: 5 }, spin: { x: 0, y: 0, z: 0 } });
  assert.ok(world.drainEvents().some((event) => event.type === "setVelocity" && event.velocity.z === 5));
  assert.equal(send({ type: "state", instance: 3, sequence: 1, physics: PhysicsState.FROZEN }).physics, PhysicsState.FROZEN);
  assert.equal(world.status(2).problems[0].kind, "not stepped");
  assert.equal(send({ type: "recreate", ...creation }).scale, 1);
  world.receive(2, { type: "delete", instance: 3 });
  assert.equal(world.has(2), false);
  const empty = new World();
  empty.receive(8, { type: "player" });
  assert.equal(empty.player, 8);
});

test("each kind of move, from the host or the server, ends facing east", () => {
  const params = { desiredHeading: 90, flags: MoveFlags.DEFAULT | MoveFlags.USE_FINAL_HEADING };
  /** @type {((world: World) => void)[]} */
  const moves = [
    (world) => world.apply(1, { type: "moveToObject", target: 2 }),
    (world) => world.apply(1, { type: "moveToPosition", target: at(0, 3), params }),
    (world) => world.apply(1, { type: "turnToObject", target: 2 }),
    (world) => world.apply(1, { type: "turnToHeading", params }),
    (world) => world.obey(1, { type: "moveToObject", target: 99, fallback: at(4), runRate: 1 }),
    (world) => world.obey(1, { type: "moveToPosition", target: world.object(2).position, runRate: 1 }),
    (world) => world.obey(1, { type: "turnToObject", target: 99, fallbackHeading: 90 }),
    (world) => world.obey(1, { type: "turnToHeading", params }),
  ];
  for (const move of moves) {
    const world = withPlayer();
    world.spawn(2, { ...MANNEQUIN, position: at(4) });
    move(world);
    assert.ok(play(world, 8).some((event) => event.type === "moveEnded" && event.error === null), String(move));
    assert.ok(Math.abs(heading(world.object(1).position.rotation) - 90) < 5, String(move));
  }
});

test("0 is no table, no parent and no run rate, as in C", () => {
  const world = withPlayer();
  world.receive(2, { type: "create", table: 0, setup: MANNEQUIN.setup, parent: 0, position: at(1), creature: true });
  assert.deepEqual([world.object(2).table, world.object(2).contact], [MANNEQUIN.table, "ground"]);
  world.apply(1, { type: "setAbilities", abilities: { runRate: 0 } });
  world.apply(1, { type: "press", command: "WalkForward", hold: "run" });
  assert.equal(world.object(1).state.forwardSpeed, 1);
});

test("an object moves ahead only when asked to, and only while it is in range", () => {
  const world = withPlayer();
  world.spawn(2, MANNEQUIN);
  world.obeyState(2, { forward: "WalkForward" });
  /** @param {T.Frame} frame */
  const drawnAt = (frame) => {
    const roots = new Float32Array(7);
    world.pose(2, { ...frame, roots, moveAhead: true });
    return roots[1];
  };
  for (const y of [9, 99]) {
    world.place(2, at(0, y));
    world.update(1);
    world.update(0.02);
    assert.equal(drawnAt({}), drawnAt({ ahead: 0 }));
    assert.equal(drawnAt({ ahead: "lead" }) > drawnAt({}), y < 96);
    assert.equal(world.offsetAhead(2, 0.1).origin.y > world.offsetAhead(2, 0).origin.y, y < 96);
  }
});

test("the host's news and requests reach the actor", () => {
  const world = withPlayer();
  /** @param {T.Input} input */
  const after = (input) => (world.apply(1, input), world.object(1));
  assert.equal(after({ type: "startInterpreted", command: "RunForward", speed: 2 }).state.forwardSpeed, 2);
  assert.equal(after({ type: "stopInterpreted", command: "RunForward" }).state.forward, "Ready");
  after({ type: "setAbilities", abilities: { runSkill: 800 } });
  assert.equal(after({ type: "press", command: "WalkForward", hold: "run" }).state.forwardSpeed, 4.5);
  assert.equal(after({ type: "stopCompletely" }).state.forward, "Ready");
  assert.equal(after({ type: "leaveWorld" }).contact, null);
  assert.equal(after({ type: "enterWorld", contact: "slope" }).contact, "slope");
  assert.equal(after({ type: "setPhysics", physics: PhysicsState.HIDDEN }).physics, PhysicsState.HIDDEN | PhysicsState.IGNORE_COLLISIONS);
  assert.equal(after({ type: "setLocal", local: false }).local, false);

  world.place(1, at(-0, 2));
  assert.deepEqual(world.object(1).position.origin, { x: -0, y: 2, z: 0 });
  world.load(demo, DOOR);
  world.setBody(1, DOOR);
  assert.equal(world.object(1).partCount, 2);
  assert.deepEqual([world.remove(1), world.remove(1), world.size], [true, false, 0]);
});

test("reports are game actions of the right type", () => {
  const world = withPlayer();
  world.apply(1, { type: "chargeJump" });
  world.apply(1, { type: "releaseJump", seconds: 0.5 });
  const jump = world.drainEvents().find((event) => event.type === "jumped");
  assert.ok(jump);
  /** @param {T.Report} report */
  const head = (report) => [...new Uint32Array(world.encodeReport(1, report).buffer, 0, 4)];
  assert.deepEqual(head({ type: "state", sequence: 7 }).slice(0, 3), [0xf7b1, 7, 0xf61c]);
  assert.deepEqual(head({ type: "position", sequence: 8 }).slice(0, 3), [0xf7b1, 8, 0xf753]);
  assert.deepEqual(head({ type: "jump", sequence: 9, extent: jump.extent, velocity: jump.velocity }), [0xf7b1, 9, 0xf61b, 0x3f000000]);
});

test("a world without poses walks as far", () => {
  const [bare, full] = [withPlayer({ poses: false }), withPlayer()];
  for (const world of [bare, full]) world.apply(1, { type: "press", command: "WalkForward" });
  assert.deepEqual(play(bare, 1), play(full, 1));
  assert.deepEqual(bare.object(1).position, full.object(1).position);
});

test("a model's meshes are whole triangles", () => {
  const parts = demo.parts(MANNEQUIN.setup);
  assert.equal(parts.length, PARTS);
  assert.ok(parts.every((id) => demo.ids().includes(id)));
  const { positions, normals, indices } = demo.mesh(parts[0]);
  assert.equal(normals.length, positions.length);
  assert.ok(indices.length > 0 && indices.length % 3 === 0 && indices.every((index) => 3 * index < positions.length));
});

test("a timing says when it holds, and when no link plays", () => {
  const world = withPlayer();
  const sit = world.time(MANNEQUIN, { style: "NonCombat", motion: "Sitting", speed: 0 });
  assert.deepEqual([sit.seconds, sit.missingLink], [null, false]);
  assert.equal(world.time(MANNEQUIN, { style: "NonCombat", motion: "TurnRight" }).missingLink, true);
});
