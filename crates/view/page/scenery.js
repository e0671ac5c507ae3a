// The 3D view: what is in it, where its camera looks, and what a click in it selects.

import { Vector3 } from "#vendor/three.js";
import { Figures } from "#page/figures.js";
import { Ground } from "#page/ground.js";
import { Paths } from "#page/paths.js";
import { Stage } from "#page/stage.js";
import { Tags } from "#page/tags.js";

/** @import { Player } from "#page/player.js" */

/** The pixels that a click may stray before it is a drag. */
const SLIP = 4;
/** In metres. */
const HIGHEST_JUMP = 2;

export class Scenery {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const stage = (this.stage = new Stage(player.onChange));
    this.ground = new Ground(player.film.terrain, stage.scene);
    this.figures = new Figures(player.film, stage.scene, this.ground);
    this.paths = new Paths(player.film, stage.scene);
    this.tags = new Tags(player);
    this.isFramed = false;
    /** The height of the level grid. */
    this.floor = 0;
    /** @type {{ index: number, middle: Vector3 } | null} Whom the camera followed in the last picture. */
    this.followed = null;

    let pressed = { x: 0, y: 0 };
    stage.canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, y }));
    stage.canvas.addEventListener("click", (event) => {
      const actor = Math.hypot(event.x - pressed.x, event.y - pressed.y) < SLIP && this.figures.actorOn(stage.sightLine(event));
      if (actor) player.select(actor);
    });
  }

  update() {
    const { player, figures, stage } = this;
    figures.update(player);
    this.paths.update(player);
    this.aim();
    this.ground.layLevel(stage.orbit.target, this.floor);
    stage.render();
    this.tags.update(figures, stage);
  }

  /** The camera centres an actor when it starts to follow it. Then it only keeps pace, so a pan lasts. */
  aim() {
    const { player, figures, stage } = this;
    // Until the selected actor appears, the camera looks at one that has.
    const chosen = figures.placed[player.actor.index];
    const root = chosen.sample >= 0 || this.isFramed ? chosen : figures.placed.find(({ sample }) => sample >= 0);
    if (!root || root.sample < 0) return;
    const [{ index }, { height, floor }] = [root.actor, figures.groundUnder(root)];
    this.floor = floor;
    // The camera rises half as far as a jump, and keeps up with what flies higher.
    const middle = root.origin.clone().setZ((Math.max(height, root.origin.z - HIGHEST_JUMP) + root.origin.z + root.height) / 2);
    const from = this.followed?.index === index ? this.followed.middle : stage.orbit.target;
    if (player.switches.follow || !this.isFramed) stage.shift(new Vector3().subVectors(middle, from));
    this.followed = player.switches.follow ? { index, middle } : null;
    if (!this.isFramed) stage.frame(root.rotation, root.height);
    this.isFramed = true;
  }
}
