// The names that float over the actors.

import { Vector3 } from "#vendor/three.js";
import { byId, make } from "#page/dom.js";
import { marksBetween } from "#page/marks.js";

/**
 * @import { Figures } from "#page/figures.js"
 * @import { Actor } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 * @import { Stage } from "#page/stage.js"
 */

/** Only the nearest are named, and none that would cover another: in pixels. */
const MOST = 10;
const [WIDTH, HEIGHT] = [70, 20];
/** The pixels at the top that the title and the switches take. */
const HEADER = 60;
/** How long a name says that its actor has hit. */
const HIT_SECONDS = 0.3;

const point = new Vector3();

export class Tags {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.tags = player.film.actors.map((actor) => {
      const tag = byId("tags").appendChild(make("button", "", actor.name));
      tag.style.color = actor.colour;
      tag.tabIndex = -1;
      tag.addEventListener("click", () => player.select(actor));
      return tag;
    });
  }

  /** @param {Actor} actor */
  hasJustHit(actor) {
    const { time } = this.player;
    return marksBetween(actor, time - HIT_SECONDS, time).some((at) => actor.marks[at].kind === "hit");
  }

  /**
   * @param {Figures} figures
   * @param {Stage} stage
   */
  update({ placed }, { camera, canvas, fog }) {
    const selected = this.player.actor.index;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const distances = placed.map(({ origin }, index) => (index === selected ? 0 : origin.distanceTo(camera.position)));
    /** @type {number[][]} */
    const taken = [];
    for (const index of [...placed.keys()].sort((a, b) => distances[a] - distances[b])) {
      const [tag, root] = [this.tags[index], placed[index]];
      point.copy(root.origin).setZ(root.origin.z + root.height + 0.15).project(camera);
      const [x, y] = [((1 + point.x) * width) / 2, ((1 - point.y) * height) / 2];
      const inSight = root.sample >= 0 && root.isNamed && distances[index] < fog.far && [...point].every((axis) => Math.abs(axis) < 1);
      tag.hidden = !inSight || y < HEADER || taken.length >= MOST || taken.some(([u, v]) => Math.abs(u - x) < WIDTH && Math.abs(v - y) < HEIGHT);
      if (tag.hidden) continue;
      taken.push([x, y]);
      tag.classList.toggle("selected", index === selected);
      tag.classList.toggle("hits", this.hasJustHit(root.actor));
      tag.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) translate(-50%, -100%)`;
    }
  }
}
