// A user's program. It is compiled and run outside the checkout, against the packed package.

import { readFileSync } from "node:fs";
import { Dat, init, type Input, World } from "acmotion";

await init();
const world = new World();
const mannequin = { table: 0x09000001, setup: 0x02000001 };
world.load(new Dat(readFileSync("demo.dat")), mannequin);
world.spawn(1, { ...mannequin, kind: "player" });
world.apply(1, { type: "press", command: "WalkForward" });

const matrices = new Float32Array(16 * world.object(1).partCount);
const footsteps: number[] = [];
for (let frame = 0; frame < 180; frame++) {
  world.update(1 / 60, { matrices, smooth: true, ahead: "lead" });
  for (const event of world.drainEvents()) {
    if (event.type === "hook" && event.hook.type === "SoundTable") footsteps.push(event.hook.sound);
  }
}
const metres = matrices[13] ?? 0;
console.log(`walked ${metres.toFixed(1)} m in ${footsteps.length} steps`);
if (metres < 3 || footsteps.length < 3) throw new Error("the mannequin did not walk");

// @ts-expect-error A misspelt command does not compile.
export const misspelt: Input = { type: "press", command: "WalkFoward" };
// @ts-expect-error Nor does a field of another kind of event.
export const commands = world.drainEvents().map((event) => event.command);
