import { Dat, init, World } from "acmotion";
import { listen } from "./keys.js";
import { LANDBLOCK, logIn, ME, shoot, START } from "./server.js";
import { createStage } from "./stage.js";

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
  world.playerInput({ type: "setAbilities", abilities: { runSkill: 100, jumpSkill: 100 } });
  world.playerInput({ type: "runByDefault", on: true });
  logIn(world);
  world.loadWaiting(dat);
  world.explaining = true;

  let [shots, landed] = [0, 0];
  listen(
    () => world.object(ME).state.style,
    (input) => {
      if (input.type === "press") show("message", "");
      const refusal = world.playerInput(input);
      if (!refusal) return;
      // The refusal is the retail client's own, and the explanation says more.
      const why = world.drainExplanations().findLast(({ verdict }) => verdict === "refused");
      show("message", `Refused: ${why?.reason ?? refusal.message}.`);
    },
    () => shoot(world, shots++),
  );

  const draw = createStage(dat, (x, y) => world.terrainHeight({ cell: LANDBLOCK, origin: { x, y, z: 0 } }) ?? 0);
  const counter = { actions: 0 };
  let before = performance.now();
  requestAnimationFrame(function tick(now) {
    const seconds = Math.max(0, now - before) / 1000;
    before = now;
    world.loadWaiting(dat);
    world.update(seconds);
    world.drainOutgoing(counter); // A real client sends each of these.

    for (const event of world.drainEvents()) {
      // Stances and stops complete too, mostly at once; only actions are worth showing.
      if (event.type === "done" && event.success && /^(Wave|Attack)/.test(event.command)) show("finished", event.command);
      if (event.type === "struck" && event.missile) landed++;
    }
    world.drainExplanations();

    const { position, state } = world.object(ME);
    // The file has the one landblock.
    if (position.cell >>> 16 !== LANDBLOCK >>> 16) world.place(ME, START);
    else draw(world.figures(LANDBLOCK, { smooth: true }), position, seconds);

    show("playing", `${state.style}, ${world.status(ME).substate}`);
    show("position", Object.values(position.origin).map((metres) => metres.toFixed(1)).join(", "));
    show("holding", world.ids().some((id) => world.object(id).holder === ME) ? "a sword" : "nothing");
    show("arrows", `${shots} shot, ${landed} landed`);
    show("sent", `${counter.actions} messages`);
    requestAnimationFrame(tick);
  });
}

main().catch((error) => {
  show("playing", "nothing");
  show("message", error instanceof Error ? error.message : String(error));
});
