import { Dat, init, World } from "acmotion";
import { listen } from "./keys.js";
import { createStage } from "./stage.js";

const ME = 1;
const MANNEQUIN = { table: 0x09000001, setup: 0x02000001 };

/**
 * @param {string} id
 * @param {string} text
 */
function show(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

async function main() {
  const [response] = await Promise.all([fetch("demo.dat"), init()]);
  if (!response.ok) throw new Error("There is no demo.dat beside this page. Make it with `acmotion demo -o`.");
  const dat = new Dat(await response.arrayBuffer());

  const world = new World();
  world.load(dat, MANNEQUIN);
  world.spawn(ME, { ...MANNEQUIN, kind: "player", abilities: { runSkill: 30, jumpSkill: 100 } });
  world.explaining = true;

  listen(
    () => world.object(ME).state.style,
    (input) => {
      if (input.type === "press") show("message", "");
      const refusal = world.apply(ME, input);
      if (!refusal) return;
      // The refusal is the retail client's own, and the explanation says more.
      const why = world.drainExplanations().findLast(({ verdict }) => verdict === "refused");
      show("message", `Refused: ${why?.reason ?? refusal.message}.`);
    },
  );

  const meshes = dat.parts(MANNEQUIN.setup).map((id) => dat.mesh(id));
  const draw = createStage(meshes);
  /** @satisfies {import("acmotion").Frame} */
  const frame = { matrices: new Float32Array(16 * meshes.length), roots: new Float32Array(7), smooth: true, ahead: "lead", moveAhead: true, ownAxes: true };

  let before = performance.now();
  requestAnimationFrame(function tick(now) {
    const seconds = Math.max(0, now - before) / 1000;
    before = now;
    world.update(seconds, frame);
    draw(frame.roots, frame.matrices, seconds);

    for (const event of world.drainEvents()) {
      // Stances and stops complete too, mostly at once; only actions are worth showing.
      if (event.type === "done" && event.success && /^(Wave|Attack)/.test(event.command)) show("finished", event.command);
    }
    world.drainExplanations();
    const { style, substate } = world.status(ME);
    show("playing", `${style}, ${substate}`);
    show("position", Array.from(frame.roots.subarray(0, 3), (metres) => metres.toFixed(1)).join(", "));
    requestAnimationFrame(tick);
  });
}

main().catch((error) => {
  show("playing", "nothing");
  show("message", error instanceof Error ? error.message : String(error));
});
