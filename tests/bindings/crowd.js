// The crowd workload of crates/acmotion/examples/crowd, through the npm package.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Dat, World } from "../javascript/package.js";
import { pick, STATES } from "./states.js";

const PERIOD = 30;

const { values: options } = parseArgs({
  options: { dat: { type: "string" }, actors: { type: "string", default: "10000" }, ticks: { type: "string", default: "300" } },
});
const [actors, ticks] = [Number(options.actors), Number(options.ticks)];
if (!options.dat || !(actors >= 1 && ticks >= 0)) throw new Error("usage: crowd.js --dat FILE [--actors N] [--ticks N]");
const dat = new Dat(readFileSync(options.dat));

// JavaScript's 64-bit arithmetic is slow, and choosing the states is not the binding's work.
const schedule = Array.from({ length: ticks }, (_, tick) => {
  const due = [];
  for (let actor = tick % PERIOD; actor < actors; actor += PERIOD) due.push(STATES[pick(actor, tick)]);
  return due;
});

function run() {
  const world = new World();
  const body = { table: 0x09000001 };
  world.load(dat, body);
  for (let id = 0; id < actors; id++) world.spawn(id, body);
  world.drainEvents();

  let [states, hooks, completed, stateTime, tickTime] = [0, 0, 0, 0, 0];
  schedule.forEach((due, tick) => {
    const start = performance.now();
    for (let at = 0; at < due.length; at++) world.obeyState((tick % PERIOD) + at * PERIOD, due[at]);
    const middle = performance.now();
    world.step(1 / 30);
    for (const { type } of world.drainEvents()) {
      if (type === "hook") hooks++;
      else if (type === "done") completed++;
    }
    tickTime += performance.now() - middle;
    stateTime += middle - start;
    states += due.length;
  });

  /** @type {Record<string, number>} */
  const substates = {};
  let distance = 0;
  for (const id of world.ids()) {
    const { substate } = world.status(id);
    substates[substate] = (substates[substate] ?? 0) + 1;
    const { x, y, z } = world.object(id).position.origin;
    distance += Math.sqrt(x * x + y * y + z * z);
  }
  world.free();
  return {
    actors,
    completed,
    hooks,
    mean_distance: distance / actors,
    ns_per_actor_tick: (tickTime * 1e6) / Math.max(1, actors * ticks),
    ns_per_state: (stateTime * 1e6) / Math.max(1, states),
    states,
    substates: Object.fromEntries(Object.entries(substates).sort()),
    threads: 1,
    ticks,
  };
}

// The first run is for the engine, which optimises both languages only after it has seen them run.
run();
console.log(JSON.stringify(run()));
