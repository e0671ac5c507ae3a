// Draws where the actors go, and where a recorded client said that it was.

import * as THREE from "#vendor/three.js";
import { theme } from "#page/palette.js";
import { HELD, ROOT_GLIDES } from "#page/track.js";

/**
 * @import { Actor, Film } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 */

/** With more actors than this, only the selected one's whole path is drawn. */
const UNCROWDED = 8;
const TRAIL_SECONDS = 6;
const TRAIL_SEGMENTS = 64;
/** The samples in one segment of a trail. */
const TRAIL_STRIDE = 3;
/** Metres above the ground. */
const LIFT = 0.01;

const [from, to, shade] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Color()];

/**
 * @param {number[]} ends
 * @param {string} colour
 * @param {number} opacity
 */
function thinLines(ends, colour, opacity) {
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(new Float32Array(ends), 3));
  return new THREE.LineSegments(geometry, new THREE.LineBasicMaterial({ color: colour, transparent: true, opacity }));
}

/**
 * Whether an actor came to a sample by itself, and was not put or carried there.
 * @type {(track: Actor["track"], sample: number) => boolean}
 */
const travels = ({ flags }, sample) => (flags[sample] & (ROOT_GLIDES | HELD)) === ROOT_GLIDES;

/**
 * An actor's path from start to end, broken wherever it was put somewhere.
 * @param {Actor} actor
 */
function wholePath({ track, colour, reports }) {
  const ends = [];
  for (let sample = 1; sample < track.times.length; sample++) {
    if (!travels(track, sample)) continue;
    if (!track.root.origin(sample - 1, from).equals(track.root.origin(sample, to))) ends.push(from.x, from.y, from.z, to.x, to.y, to.z);
  }
  const group = new THREE.Group().add(thinLines(ends, colour, 0.3));
  if (reports.length) {
    const material = new THREE.MeshBasicMaterial({ color: theme("report") });
    const dots = new THREE.InstancedMesh(new THREE.SphereGeometry(0.04, 8, 6), material, reports.length);
    reports.forEach(({ theirs }, at) => dots.setMatrixAt(at, new THREE.Matrix4().setPosition(from.fromArray(theirs))));
    group.add(dots, thinLines(reports.flatMap(({ ours, theirs }) => (ours ? [...ours, ...theirs] : [])), theme("miss"), 1));
  }
  return group;
}

export class Paths {
  /**
   * @param {Film} film
   * @param {THREE.Scene} scene
   */
  constructor(film, scene) {
    this.film = film;
    /** @type {THREE.Group[]} Made when first shown. */
    this.whole = [];
    this.ends = new Float32Array(film.actors.length * TRAIL_SEGMENTS * 6);
    this.shades = new Float32Array(this.ends.length);
    this.trails = new THREE.LineSegmentsGeometry().setPositions(this.ends).setColors(this.shades);
    const lines = new THREE.LineSegments2(this.trails, new THREE.LineMaterial({ vertexColors: true, linewidth: 3, fog: true }));
    lines.frustumCulled = false;
    this.group = new THREE.Group().add(lines);
    this.group.position.z = LIFT;
    this.colours = film.actors.map((actor) => new THREE.Color(actor.colour));
    this.faded = new THREE.Color(theme("ground"));
    scene.add(this.group);
  }

  /** @param {Player} player */
  update({ time, switches, actor: selected }) {
    this.group.visible = switches.paths;
    if (!switches.paths) return;
    this.trails.instanceCount = 0;
    for (const actor of this.film.actors) {
      const shown = actor === selected || this.film.actors.length <= UNCROWDED;
      if (shown && !this.whole[actor.index]) this.group.add((this.whole[actor.index] = wholePath(actor)));
      if (this.whole[actor.index]) this.whole[actor.index].visible = shown;
      this.addTrail(actor, time);
    }
    for (const name of ["instanceStart", "instanceColorStart"]) this.trails.getAttribute(name).needsUpdate = true;
  }

  /**
   * The last few seconds of an actor's path, fading into the ground.
   * @param {Actor} actor
   * @param {number} time
   */
  addTrail({ track, index }, time) {
    let end = track.sampleAt(time);
    for (let left = TRAIL_SEGMENTS; left > 0 && end > 0 && time - track.times[end] < TRAIL_SECONDS; left--) {
      let start = end;
      while (travels(track, start) && (start === end || start % TRAIL_STRIDE)) start--;
      if (!track.root.origin(start, from).equals(track.root.origin(end, to))) {
        const at = this.trails.instanceCount++ * 6;
        const age = Math.max((time - track.times[end]) / TRAIL_SECONDS, 1 - left / TRAIL_SEGMENTS);
        shade.lerpColors(this.faded, this.colours[index], 0.1 + 0.9 * (1 - age) ** 2);
        this.ends.set([...from, ...to], at);
        this.shades.set([...shade, ...shade], at);
      }
      end = Math.min(start, end - 1);
    }
  }
}
