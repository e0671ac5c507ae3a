// The frame workload of docs/performance.md, through the npm package.

import { readFileSync } from "node:fs";
import { Dat, World } from "../javascript/package.js";
import { pick, STATES } from "./states.js";

const [MOVERS, HERTZ, TOWN] = [60, 144, 0xa9b4ffff];

if (process.argv.length !== 6) throw new Error("usage: frame.js DAT SNAPSHOT FRAMES SMOOTH");
const [dat, scene] = [new Dat(readFileSync(process.argv[2])), readFileSync(process.argv[3])];
const [frames, drawing] = [Number(process.argv[4]), { smooth: process.argv[5] !== "0" }];

// JavaScript's 64-bit arithmetic is slow, and choosing the states is not the binding's work.
const schedule = Array.from({ length: frames }, (_, frame) => {
  const mover = 1 + (frame % HERTZ) / 2;
  return Number.isInteger(mover) && mover <= MOVERS ? { mover, state: STATES[pick(mover, Math.floor(frame / HERTZ))] } : undefined;
});

function run() {
  const world = new World();
  world.load(dat, scene);
  world.restore(scene);
  const counter = { actions: 0 };
  let changed = 0;
  const start = performance.now();
  for (const due of schedule) {
    if (due) world.obeyState(due.mover, due.state);
    world.update(1 / HERTZ);
    world.drainOutgoing(counter);
    world.drainEvents();
    for (const figure of world.figures(TOWN, drawing)) if (figure.hasChanged && figure.matrices.length > 0) changed++;
  }
  const time = performance.now() - start;

  let sum = 0x811c9dc5;
  for (const { matrices } of world.figures(TOWN, drawing)) {
    for (const word of new Uint32Array(matrices.slice().buffer)) sum = Math.imul(sum ^ word, 0x01000193);
  }
  world.free();
  return { us_per_frame: (1000 * time) / frames, changed_per_frame: changed / frames, checksum: (sum >>> 0).toString(16).padStart(8, "0") };
}

// The first run is for the engine, which optimises both languages only after it has seen them run.
run();
console.log(JSON.stringify(run()));
