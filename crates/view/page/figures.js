// Draws the actors as the library drew them. Where the records lack the meshes, sticks or a pillar stand in.

import * as THREE from "#vendor/three.js";
import { Batch } from "#page/batch.js";
import { NUMBERS_PER_PART } from "#page/film.js";
import { theme } from "#page/palette.js";
import { GROUNDED, HELD, POSE_GLIDES, ROOT_GLIDES } from "#page/track.js";

/**
 * @import { Transform } from "#page/batch.js"
 * @import { Actor, Film, Model, Part, Shape } from "#page/film.js"
 * @import { Ground } from "#page/ground.js"
 * @import { Player } from "#page/player.js"
 * @typedef {Figures["placed"][number]} Placed
 */

const UP = new THREE.Vector3(0, 0, 1);
/** In metres, from the line through a figure's middle. */
const NEAR_MISS = 0.3;
/** How far a swapped part's colour is towards steel. */
const TINT = 0.75;

/** @returns {Transform} */
const transform = () => ({ origin: new THREE.Vector3(), rotation: new THREE.Quaternion() });
const [place, later, following] = [transform(), transform(), transform()];
const [size, along] = [new THREE.Vector3(), new THREE.Vector3()];

/** @param {Shape} shape */
function geometryOf({ positions, normals, triangles }) {
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(new Float32Array(positions.flat()), 3))
    .setAttribute("normal", new THREE.BufferAttribute(new Float32Array(normals.flat()), 3))
    .setIndex(triangles.flat());
}

export class Figures {
  /**
   * @param {Film} film
   * @param {THREE.Scene} scene
   * @param {Ground} ground
   */
  constructor(film, scene, ground) {
    this.film = film;
    this.scene = scene;
    this.ground = ground;
    this.shapes = film.shapes.map(geometryOf);
    this.joint = new THREE.SphereGeometry(0.045, 12, 8);
    this.bone = new THREE.CylinderGeometry(0.02, 0.02, 1, 8).rotateX(Math.PI / 2).translate(0, 0, 0.5);
    this.pillar = new THREE.CapsuleGeometry(0.12, 0.76, 6, 16).rotateX(Math.PI / 2).translate(0, 0, 0.5);
    const flat = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false });
    const ring = [new THREE.RingGeometry(0.55, 0.58, 48), new THREE.RingGeometry(0, 0.11, 3, 1, Math.PI / 2).translate(0, 0.68, 0)];
    this.ring = ring.map((geometry) => new Batch(scene, geometry, flat));
    /** @type {Map<number, Batch>} One for each geometry and opacity that has been needed. */
    this.batches = new Map();
    /** Each actor as it was last drawn. Its sample is -1 if it is not in the world. */
    this.placed = film.actors.map((actor) => {
      const colour = new THREE.Color(actor.colour);
      return { ...transform(), actor, sample: -1, height: 0, isNamed: false, colour, swapped: colour.clone().lerp(new THREE.Color(theme("steel")), TINT) };
    });
  }

  /** @param {Player} player */
  update({ time, switches, actor: selected }) {
    for (const batch of [...this.batches.values(), ...this.ring]) batch.clear();
    for (const root of this.placed) {
      const { actor } = root;
      const { track } = actor;
      const sample = (root.sample = track.sampleAt(time));
      if (sample < 0) continue;
      const isHeld = Boolean(track.flags[sample] & HELD);
      const [path, travel] = switches.smooth ? [track.smoothRoot, track.progress(sample, time, ROOT_GLIDES)] : [track.root, 0];
      path.origin(sample, root.origin, travel);
      path.rotation(sample, root.rotation, travel);
      const model = this.film.models[track.model[sample]];
      root.height = model.height * Math.abs(model.scale);
      root.isNamed = actor === selected || !(isHeld || model.isHidden);

      const flow = switches.smooth ? track.progress(sample, time, POSE_GLIDES) : null;
      const isPillar = model.lack !== null && model.parts.length < 2 && !isHeld;
      if (isPillar) this.batch(this.pillar, model.parts[0]?.opacity ?? 1).add(root, size.setScalar(root.height), root.colour, actor);
      else if (model.lack) this.addSticks(root, model, flow);
      else this.addParts(root, model, flow);
      if (actor === selected || isPillar) this.addRing(root);
    }
  }

  /** @param {Placed} root */
  groundUnder({ actor: { track }, origin, sample }) {
    return this.ground.under(origin, track.groundLevel(sample), Boolean(track.flags[sample] & GROUNDED));
  }

  /**
   * The nearest actor on a line of sight. One that is only just missed counts, since limbs are thin.
   * @param {THREE.Raycaster} line
   */
  actorOn(line) {
    const [nearest] = [...this.batches.values()].flatMap((batch) => batch.crossings(line)).sort((a, b) => a.distance - b.distance);
    /** @param {Placed} root */
    const isBeside = ({ sample, isNamed, origin, height }) =>
      sample >= 0 && isNamed && line.ray.distanceSqToSegment(origin, along.copy(origin).setZ(origin.z + height)) < NEAR_MISS ** 2;
    return nearest?.actor ?? this.placed.find(isBeside)?.actor;
  }

  /**
   * @param {THREE.BufferGeometry} geometry
   * @param {number} opacity
   */
  batch(geometry, opacity) {
    const key = 2 * geometry.id + opacity;
    const material = () => new THREE.MeshStandardMaterial({ roughness: 0.55, side: THREE.DoubleSide, opacity, transparent: opacity < 1, visible: opacity > 0 });
    const batch = this.batches.get(key) ?? new Batch(this.scene, geometry, material());
    this.batches.set(key, batch);
    return batch;
  }

  /**
   * @param {Placed} root
   * @param {Model} model
   * @param {number | null} flow How far the pose is towards the next sample; null for whole frames.
   */
  addParts(root, model, flow) {
    for (const part of model.parts) {
      if (part.shape === null) continue;
      const colour = part.isSwapped ? root.swapped : root.colour;
      this.batch(this.shapes[part.shape], part.opacity).add(this.locate(root, model, part, flow), size.fromArray(part.size), colour, root.actor);
    }
  }

  /**
   * @param {Placed} root
   * @param {Model} model
   * @param {number | null} flow
   */
  addSticks(root, model, flow) {
    /** @type {Map<number, { origin: THREE.Vector3, opacity: number }>} */
    const joints = new Map();
    for (const part of model.parts.filter(({ fixed }) => !fixed)) {
      this.batch(this.joint, part.opacity).add(this.locate(root, model, part, flow), size.setScalar(model.scale), root.colour, root.actor);
      joints.set(part.index, { origin: place.origin.clone(), opacity: part.opacity });
    }
    for (const [from, to] of model.bones.map((ends) => ends.map((end) => joints.get(end)))) {
      if (!from || !to || from.origin.equals(to.origin)) continue;
      size.set(model.scale, model.scale, along.subVectors(to.origin, from.origin).length());
      place.origin.copy(from.origin);
      place.rotation.setFromUnitVectors(UP, along.normalize());
      this.batch(this.bone, to.opacity).add(place, size, root.colour, root.actor);
    }
  }

  /**
   * Marks a figure's place and facing on the ground.
   * @param {Placed} root
   */
  addRing(root) {
    const { height, normal } = this.groundUnder(root);
    const { x, y } = along.set(0, 1, 0).applyQuaternion(root.rotation);
    place.origin.copy(root.origin).setZ(height + 0.01);
    place.rotation.setFromUnitVectors(UP, normal).multiply(later.rotation.setFromAxisAngle(UP, Math.atan2(-x, y)));
    for (const batch of this.ring) batch.add(place, size.setScalar(1), root.colour, root.actor);
  }

  /**
   * Where a part is in the scene, until the next call.
   * @param {Placed} root
   * @param {Model} model
   * @param {Part} part
   * @param {number | null} flow
   */
  locate({ actor, sample, origin, rotation }, { scale }, { index, fixed }, flow) {
    if (fixed) return read(fixed, 0, place);
    this.lookUp(actor, sample, index, flow !== null, place);
    if (flow) mix(place, this.lookUp(actor, sample + 1, index, true, later), flow);
    place.origin.multiplyScalar(scale).applyQuaternion(rotation).add(origin);
    place.rotation.premultiply(rotation);
    return place;
  }

  /**
   * One part on the frame that a sample names; if `blended`, as far towards the following one as it says.
   * @param {Actor} actor
   * @param {number} sample
   * @param {number} index
   * @param {boolean} blended
   * @param {Transform} out
   */
  lookUp({ track }, sample, index, blended, out) {
    const { partCount, numbers } = this.film.reels[track.reel[sample]];
    const frame = track.frame[sample];
    read(numbers, frame * partCount + index, out);
    if (blended) mix(out, read(numbers, (frame + track.following[sample]) * partCount + index, following), track.blend[sample] / track.units.blend);
    return out;
  }
}

/** @type {(numbers: number[] | Float32Array, at: number, into: Transform) => Transform} */
function read(numbers, at, into) {
  into.origin.fromArray(numbers, at * NUMBERS_PER_PART);
  into.rotation.fromArray(numbers, at * NUMBERS_PER_PART + 3);
  return into;
}

/**
 * @param {Transform} from Changed in place.
 * @param {Transform} to
 * @param {number} amount
 */
function mix(from, to, amount) {
  from.origin.lerp(to.origin, amount);
  from.rotation.slerp(to.rotation, amount);
}
