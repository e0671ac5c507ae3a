// Plays a conformance script through the npm package. README.md gives both formats.

/** @import * as T from "acmotion" */
import { readFileSync } from "node:fs";
import { Dat, StepClock, World } from "../javascript/package.js";

const HOOK_TYPES = `NoOp Sound SoundTable Attack AnimationDone ReplaceObject Ethereal TransparentPart Luminous
  LuminousPart Diffuse DiffusePart Scale CreateParticle DestroyParticle StopParticle NoDraw DefaultScript
  DefaultScriptPart CallPES Transparent SoundTweaked SetOmega TextureVelocity TextureVelocityPart SetLight
  CreateBlockingParticle`.split(/\s+/);

const DROPS = "notFinite oldInstance stale oldControl oldTeleport localPlayer noCell lapsed noPlayer overflow".split(" ");
const HAZARDS = "timeDiscarded hooksDropped motionOverflow backlog modifierLoop stopLoop effectsDropped".split(" ");
const ZERO = { x: 0, y: 0, z: 0 };

let jumped = { extent: 0, velocity: ZERO };
const [datPath, scriptPath] = process.argv.slice(2);
const dat = new Dat(readFileSync(datPath));
let world = new World();
const clock = new StepClock();
const counter = { actions: 0 };
/** @type {Uint8Array} */
let saved = new Uint8Array();
/**
 * The rest of the script's line.
 * @type {string[]}
 */
let words = [];

const text = () => words.shift() ?? "";
const number = () => Number(text());
const command = () => /** @type {T.Command} */ (text());
const body = () => ({ table: number(), setup: number() });
const flag = () => number() !== 0;
const vector = () => ({ x: number(), y: number(), z: number() });
const location = () => ({ cell: number(), origin: vector() });
const route = () => ({ style: command(), motion: command(), speed: number() });
/** @type {(id: number) => Uint8Array} */
const record = (id) => dat.read(id) ?? new Uint8Array();
/** @type {(bytes: Uint8Array) => string} */
const hex = (bytes) => Buffer.from(bytes).toString("hex");

/** @type {(label: string, ...values: number[]) => void} */
const print = (label, ...values) => console.log([label, ...values.map((word) => (word >>> 0).toString(16).padStart(8, "0"))].join(" "));
/** @type {(values: Iterable<number>) => number[]} */
const bits = (values) => [...new Uint32Array(Float32Array.from(values).buffer)];
/** @type {(seconds: number) => number[]} */
const wide = (seconds) => [...new Uint32Array(Float64Array.of(seconds).buffer)].reverse();
/** @type {(vector: T.Vec3) => number[]} */
const xyz = ({ x, y, z }) => [x, y, z];
/** @type {(transform: T.Transform) => number[]} */
const floats = ({ origin, rotation }) => [...xyz(origin), rotation.w, ...xyz(rotation)];
/** @type {(array: Float32Array, at: number, width: number) => number[]} */
const row = (array, at, width) => bits(array.subarray(at * width, (at + 1) * width));
/** @type {(receipt: T.Receipt | null) => number} */
const receiptNumber = (receipt) => [undefined, "applied", "echo", "deferred", "dropped"].indexOf(receipt?.outcome);

/** @param {T.Hook} hook */
function hookFloats(hook) {
  if ("ramp" in hook) return [hook.ramp.start, hook.ramp.end, hook.ramp.seconds];
  if ("emitter" in hook) return floats(hook.emitter.offset);
  if ("u" in hook) return [hook.u, hook.v];
  if (hook.type === "Attack") return [...hook.left, ...hook.right, hook.radius, hook.height];
  if (hook.type === "Scale") return [hook.end, hook.seconds];
  if (hook.type === "CallPES") return [hook.pause];
  if (hook.type === "SoundTweaked") return [hook.probability, hook.priority, hook.volume];
  return hook.type === "SetOmega" ? xyz(hook.omega) : [];
}

/** @param {T.FiredHook} fired */
function hookWords({ animation, frame, hook }) {
  /** @type {Partial<Record<"wave" | "sound" | "mesh" | "script" | "definition" | "part" | "handle" | "on" | "direction", number>>} */
  const { wave, sound, mesh, script, definition, part = 0, handle = 0, on = 0 } = "emitter" in hook ? hook.emitter : hook;
  const values = new Float32Array(7);
  values.set(hookFloats(hook));
  const id = wave ?? sound ?? mesh ?? script ?? definition ?? 0;
  return [animation, frame, HOOK_TYPES.indexOf(hook.type), hook.direction, id, part, handle, on, ...bits(values)];
}

/**
 * @param {T.WorldEvent} event
 * @returns {number[]}
 */
function eventWords(event) {
  switch (event.type) {
    case "hook": return hookWords(event);
    case "done": return [world.commandValue(event.command), Number(event.success)];
    case "refused": return [world.commandValue(event.command), event.error.code];
    case "setHeading": return bits([event.degrees]);
    case "place": return [event.position.cell, ...bits(floats(event.position))];
    case "launch": return bits(xyz(event.velocity));
    case "moveEnded": return [event.error?.code ?? 0];
    case "jumped": return [...bits([event.extent, ...xyz(event.velocity)]), event.stamina];
    case "packet": return [receiptNumber(event.receipt), "reason" in event.receipt ? DROPS.indexOf(event.receipt.reason) + 1 : 0];
    case "hazard": return [HAZARDS.indexOf(event.hazard) + 1];
    case "scriptHook": return [event.script, ...hookWords({ animation: 0, frame: 0, hook: event.hook })];
    case "sound": return [event.sound, ...bits([event.volume])];
    case "setVelocity": return [...bits(xyz(event.velocity)), Number(event.spin !== null), ...bits(xyz(event.spin ?? ZERO))];
    case "struck": return [event.object ?? 0, Number(event.missile)];
    case "walkEnded": return [["arrived", "cancelled", "stuck"].indexOf(event.outcome)];
    case "portalSpace": return [Number(event.waiting)];
    case "noGround": return [event.landblock ?? 0];
    case "needsRecord": return [event.record];
    default: return [];
  }
}

function printEvents() {
  const before = counter.actions;
  for (const event of world.drainEvents()) {
    const label = event.type.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    print(label, event.id, ...eventWords(event));
    if (event.type === "jumped") jumped = { extent: event.extent, velocity: event.velocity };
    if (event.type === "noGround") console.log(world.whyNoGround(event.landblock));
  }
  for (const message of world.drainOutgoing(counter)) console.log(`send ${hex(message)}`);
  if (counter.actions !== before) print("actions", counter.actions);
  for (const explanation of world.drainExplanations()) console.log(explanation.text);
}

/** @param {(seconds: number, frame: T.Frame) => void} advance */
function repeat(advance) {
  const [count, seconds] = [number(), number()];
  const frame = { ids: new Uint32Array(64), cells: new Uint32Array(64), roots: new Float32Array(64 * 7) };
  for (let done = 0; done < count; done++) {
    advance(seconds, frame);
    printEvents();
    for (let at = 0; at < world.size; at++) print("at", frame.ids[at], frame.cells[at], ...row(frame.roots, at, 7));
  }
}

/** @param {() => T.Input} input */
const applying = (input) => () => {
  const id = number();
  print("result", (id === 0 ? world.playerInput(input()) : world.apply(id, input()))?.code ?? 0);
};

/** @param {readonly T.Figure[]} figures */
function printFigures(figures) {
  for (const { id, cell, matrices, hasChanged, hasNewParts, parts } of figures) {
    print("figure", id, cell, matrices.length / 16, Number(hasChanged), Number(hasNewParts));
    for (const { index, mesh, translucency } of parts) print("part", index, mesh, ...bits([translucency]), ...row(matrices, index, 16));
  }
}

/** @type {Record<string, () => T.Description>} */
const fields = {
  velocity: () => ({ velocity: vector() }),
  parent: () => ({ parent: number(), location: number() }),
  child: () => ({ children: [{ id: number(), location: number() }] }),
  surface: () => ({ friction: number(), elasticity: number() }),
  translucency: () => ({ translucency: number() }),
  tables: () => ({ soundTable: number(), scriptTable: number() }),
  script: () => ({ script: number(), intensity: number() }),
};

/** @type {Record<string, () => T.Update>} */
const updates = {
  player: () => ({ type: "player" }),
  "log-off": () => ({ type: "logOff" }),
  portal: () => ({ type: "playerTeleport", sequence: number() }),
  create() {
    const description = { ...body(), physics: number(), position: location() };
    while (words.length > 0) Object.assign(description, fields[text()]());
    return { type: "create", ...description, creature: description.table !== 0 };
  },
  parent: () => ({ type: "parent", instance: 0, sequence: number(), parent: number(), location: number(), placement: number() }),
  pickup: () => ({ type: "pickup", instance: 0, sequence: number() }),
  appearance: () => ({ type: "appearance", instance: 0, appearance: { sequence: number(), partSwaps: [{ part: number(), mesh: number() }] } }),
  script: () => ({ type: "playScript", script: number() }),
  "script-type": () => ({ type: "playScriptType", script: number(), intensity: number() }),
  sound: () => ({ type: "sound", sound: number(), volume: number() }),
};

/** @type {Record<string, () => void>} */
const operations = {
  load: () => world.load(dat, body()),
  "load-waiting"() {
    print("needed", ...world.neededRecords());
    world.loadWaiting(dat);
  },
  spawn: () =>
    world.spawn(number(), {
      ...body(),
      contact: words[0] === "absent" ? "absent" : "ground",
      kind: /** @type {T.Spawn["kind"]} */ (text().replace("absent", "object")),
      position: { ...location(), rotation: { w: number(), x: number(), y: number(), z: number() } },
    }),
  remove: () => world.remove(number()),
  message: () => print("receipt", receiptNumber(world.receiveBytes(Buffer.from(text(), "hex")))),
  state: () => world.obeyState(number(), { style: command(), forward: command(), forwardSpeed: number(), turn: command(), turnSpeed: number() }),
  press: applying(() => ({ type: "press", command: command() })),
  release: applying(() => ({ type: "release", command: command() })),
  run: applying(() => ({ type: "holdRun", held: flag() })),
  "run-by-default": applying(() => ({ type: "runByDefault", on: flag() })),
  "mouse-look": applying(() => ({ type: "mouseLook", on: flag() })),
  "mouse-walk": applying(() => ({ type: "mouseWalk", held: flag() })),
  "mouse-turn": applying(() => ({ type: "mouseTurn", extent: number() })),
  "set-scale": applying(() => ({ type: "setScale", scale: number() })),
  "auto-run": applying(() => ({ type: "autoRun" })),
  escape: applying(() => ({ type: "escape" })),
  cast: applying(() => ({ type: "cast" })),
  attack: applying(() => ({ type: "attack" })),
  "lose-focus": applying(() => ({ type: "loseFocus" })),
  "log-off": applying(() => ({ type: "logOff" })),
  "charge-jump": applying(() => ({ type: "chargeJump" })),
  "finish-jump": applying(() => ({ type: "finishJump" })),
  "cancel-jump": applying(() => ({ type: "cancelJump" })),
  "take-out": applying(() => ({ type: "takeOut" })),
  start: applying(() => ({ type: "start", command: command(), speed: number() })),
  stop: applying(() => ({ type: "stop", command: command() })),
  jump: applying(() => ({ type: "jump", extent: number() })),
  "move-to": applying(() => ({ type: "moveToPosition", target: location() })),
  chase: applying(() => ({ type: "moveToObject", target: number() })),
  contact: applying(() => ({ type: "contact", contact: /** @type {T.Contact} */ (text()) })),
  step: () => repeat((seconds, frame) => world.step(seconds, frame)),
  update: () => repeat((seconds, frame) => world.update(seconds, frame)),
  collide: () =>
    repeat((seconds, frame) => {
      const moves = world.beginStep(seconds);
      moves.ids.forEach((id, at) => {
        print("move", id, moves.toCells[at], ...row(moves.to, at, 7));
        moves.to[7 * at + 1] = Math.min(moves.to[7 * at + 1], Number(words[0]));
      });
      world.endStep(moves);
      world.poseAll(frame);
    }),
  pose() {
    const [id, parts] = [number(), new Float32Array(256 * 16)];
    /** @type {(label: string, width: number, frame: T.Frame) => void} */
    const printParts = (label, width, frame) => {
      for (let at = 0, count = world.pose(id, { ...frame, ahead: "lead" }); at < count; at++) print(label, ...row(parts, at, width));
    };
    printParts("whole", 7, { transforms: parts });
    printParts("smooth", 7, { transforms: parts, smooth: true });
    printParts("matrix", 16, { matrices: parts, smooth: true, moveAhead: true });
    print("ahead", ...bits(floats(world.offsetAhead(id, world.lead))));
  },
  save() {
    saved = world.snapshot();
    console.log(`snapshot ${hex(saved)}`);
  },
  restore: () => world.restore(saved),
  time() {
    const timing = world.time(body(), route());
    print("timing", ...wide(timing.seconds ?? Infinity), ...bits(floats(timing.displacement)));
    for (const timed of timing.hooks) print("timed", ...wide(timed.seconds), ...hookWords(timed));
  },
  explain() {
    world.explaining = flag();
  },
  status: () => console.log(world.status(number()).text),
  new() {
    world = new World({ hooksAct: flag(), forgets: flag(), reportsArrival: flag() });
  },
  record: () => world.addRecord(Buffer.from(text(), "hex")),
  cache: () => world.cacheRecord(record(number())),
  "offer-map": () => world.offerMap(record(0x13000000)),
  "add-landblock": () => world.addLandblock(record(number())),
  "no-landblock": () => world.markLandblockUnavailable(number()),
  landblocks: () => print("needed", ...world.neededLandblocks()),
  terrain: () => print("height", ...bits([world.terrainHeight(location()) ?? -1])),
  heights() {
    const [x, y, low, high] = words.map(Number);
    world.setHeights((east, north) => (east > x && north > y ? high : low));
  },
  walk: () => print("result", world.walkTo(location(), number())?.code ?? 0),
  follow: () => print("result", world.walkTo(number(), number())?.code ?? 0),
  reset: () => world.reset(),
  arrive() {
    print("in-portal-space", Number(world.inPortalSpace));
    world.reportArrival();
  },
  visible: () => world.setVisibleCells([number()], flag()),
  throw: () => world.throw(number(), vector(), vector()),
  overlap: () => world.setOverlapping(number(), flag()),
  object() {
    const it = world.object(number());
    const numbers = [it.holder, it.holdingLocation, it.soundTable, it.physics, ...bits([it.scale]), !it.contact, it.local, it.outOfSight, it.loading];
    print("object", ...numbers.map(Number), ...bits([...xyz(it.velocity), ...xyz(it.spin)]));
  },
  figures: () => printFigures(world.figures(number(), { smooth: flag() })),
  "figures-after"() {
    const lead = number();
    printFigures(world.figures(number(), { smooth: flag(), lead }));
  },
  clock: () => print("steps", ...bits([...clock.advance(number()), clock.lead])),
  report() {
    const [id, type] = [number(), /** @type {T.Report["type"]} */ (text())];
    const report = type === "jump" ? { type, sequence: 7, ...jumped } : { type, sequence: 7 };
    console.log(`report ${hex(world.encodeReport(id, report))}`);
  },
  ace() {
    const { animationLength, cycleLength, attackFrames } = world.aceTiming(body(), route());
    print("ace", ...bits([animationLength, cycleLength, ...attackFrames]));
  },
  receive() {
    const [times, id, update] = [number(), number(), updates[text()]()];
    for (let done = 0; done < times; done++) print("receipt", receiptNumber(world.receive(id, update)));
  },
};

for (const line of readFileSync(scriptPath, "utf8").split(/\r?\n/)) {
  if (line === "" || line.startsWith("#")) continue;
  console.log(`> ${line}`);
  words = line.split(" ");
  operations[text()]();
  printEvents();
}
