// Plays a conformance script through the npm package. README.md gives both formats.

/** @import * as T from "acmotion" */
import { readFileSync } from "node:fs";
import { Dat, World } from "../javascript/package.js";

const HOOK_TYPES = `NoOp Sound SoundTable Attack AnimationDone ReplaceObject Ethereal TransparentPart Luminous
  LuminousPart Diffuse DiffusePart Scale CreateParticle DestroyParticle StopParticle NoDraw DefaultScript
  DefaultScriptPart CallPES Transparent SoundTweaked SetOmega TextureVelocity TextureVelocityPart SetLight
  CreateBlockingParticle`.split(/\s+/);

const [datPath, scriptPath] = process.argv.slice(2);
const dat = new Dat(readFileSync(datPath));
const world = new World();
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
const location = () => ({ cell: number(), origin: { x: number(), y: number(), z: number() } });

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
 * @returns {number[] | undefined}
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
    case "packet": return [receiptNumber(event.receipt)];
    case "needsRecord": return [event.record];
    default: return ["sendState", "created", "deleted"].includes(event.type) ? [] : undefined;
  }
}

function printEvents() {
  for (const event of world.drainEvents()) {
    const fields = eventWords(event);
    const label = event.type.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    print(fields ? label : "other", event.id, ...(fields ?? []));
  }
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
const applying = (input) => () => print("result", world.apply(number(), input())?.code ?? 0);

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
      kind: /** @type {T.Spawn["kind"]} */ (text()),
      position: { ...location(), rotation: { w: number(), x: number(), y: number(), z: number() } },
    }),
  remove: () => world.remove(number()),
  message: () => print("receipt", receiptNumber(world.receiveBytes(Buffer.from(text(), "hex")))),
  state: () => world.obeyState(number(), { style: command(), forward: command(), forwardSpeed: number(), turn: command(), turnSpeed: number() }),
  press: applying(() => ({ type: "press", command: command() })),
  release: applying(() => ({ type: "release", command: command() })),
  run: applying(() => ({ type: "holdRun", held: number() !== 0 })),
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
    console.log(`snapshot ${Buffer.from(saved).toString("hex")}`);
  },
  restore: () => world.restore(saved),
  time() {
    const timing = world.time(body(), { style: command(), motion: command(), speed: number() });
    print("timing", ...wide(timing.seconds ?? Infinity), ...bits(floats(timing.displacement)));
    for (const timed of timing.hooks) print("timed", ...wide(timed.seconds), ...hookWords(timed));
  },
  explain() {
    world.explaining = number() !== 0;
  },
  status: () => console.log(world.status(number()).text),
};

for (const line of readFileSync(scriptPath, "utf8").split(/\r?\n/)) {
  if (line === "" || line.startsWith("#")) continue;
  console.log(`> ${line}`);
  words = line.split(" ");
  operations[text()]();
  printEvents();
}
