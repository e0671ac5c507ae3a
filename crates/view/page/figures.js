// Draws the actors: each part's mesh where the track's frame puts it, or else a stick figure.

import * as THREE from "#vendor/three.js";
import { NUMBERS_PER_PART } from "#page/film.js";
import { POSE_GLIDES, ROOT_GLIDES } from "#page/track.js";

/**
 * @import { Actor, Film, Model, Shape } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 * @typedef {{ origin: THREE.Vector3, rotation: THREE.Quaternion }} Transform
 */

const UP = new THREE.Vector3(0, 0, 1);
/** In metres, from the line through a figure's middle. */
const NEAR_MISS = 0.3;
const UPRIGHT = new THREE.Quaternion();

/** @returns {Transform} */
const transform = () => ({ origin: new THREE.Vector3(), rotation: new THREE.Quaternion() });
const [part, later, following] = [transform(), transform(), transform()];
const [matrix, size, along] = [new THREE.Matrix4(), new THREE.Vector3(), new THREE.Vector3()];

/** Copies of one geometry, drawn in one call and refilled for each picture. */
class Batch {
  /**
   * @param {THREE.Scene} scene
   * @param {THREE.BufferGeometry} geometry
   * @param {THREE.MeshStandardMaterial | THREE.MeshBasicMaterial} material
   */
  constructor(scene, geometry, material) {
    this.scene = scene;
    this.mesh = new THREE.InstancedMesh(geometry, material, 0);
    /** @type {Actor[]} Whose each copy is. */
    this.owners = [];
  }

  /**
   * @param {THREE.Vector3} origin
   * @param {THREE.Quaternion} rotation
   * @param {THREE.Vector3} scale
   * @param {{ actor: Actor, colour: THREE.Color }} owner
   */
  add(origin, rotation, scale, { actor, colour }) {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    this.mesh.setMatrixAt(this.mesh.count, matrix.compose(origin, rotation, scale));
    this.owners[this.mesh.count] = actor;
    this.mesh.setColorAt(this.mesh.count++, colour);
  }

  /** @param {THREE.Raycaster} line */
  crossings(line) {
    this.mesh.computeBoundingSphere();
    return line.intersectObject(this.mesh).map(({ distance, instanceId }) => ({ distance, actor: this.owners[instanceId ?? 0] }));
  }

  grow() {
    const old = this.mesh;
    const mesh = (this.mesh = new THREE.InstancedMesh(old.geometry, old.material, old.count * 2 + 16));
    mesh.setColorAt(0, new THREE.Color());
    mesh.instanceMatrix.set(old.instanceMatrix.array);
    mesh.instanceColor?.set(old.instanceColor?.array ?? []);
    mesh.count = old.count;
    mesh.castShadow = mesh.receiveShadow = !old.material.transparent;
    mesh.frustumCulled = false;
    this.scene.remove(old).add(mesh);
    old.dispose();
  }

  clear() {
    this.mesh.count = 0;
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
  }
}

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
   */
  constructor(film, scene) {
    this.film = film;
    const solid = new THREE.MeshStandardMaterial({ roughness: 0.55, side: THREE.DoubleSide });
    const flat = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false });
    this.shapes = film.shapes.map((shape) => new Batch(scene, geometryOf(shape), solid));
    this.joints = new Batch(scene, new THREE.SphereGeometry(0.045, 12, 8), solid);
    this.bones = new Batch(scene, new THREE.CylinderGeometry(0.02, 0.02, 1, 8).rotateX(Math.PI / 2).translate(0, 0, 0.5), solid);
    this.pawns = new Batch(scene, new THREE.CapsuleGeometry(0.12, 0.76, 6, 16).rotateX(Math.PI / 2).translate(0, 0, 0.5), solid);
    this.rings = new Batch(scene, new THREE.RingGeometry(0.55, 0.58, 48), flat);
    this.arrows = new Batch(scene, new THREE.RingGeometry(0, 0.11, 3, 1, Math.PI / 2).translate(0, 0.68, 0), flat);
    this.batches = [...this.shapes, this.joints, this.bones, this.pawns, this.rings, this.arrows];
    /** Each actor as it was last drawn. Its sample is -1 if it is not in the world. */
    this.placed = film.actors.map((actor) => ({ ...transform(), actor, sample: -1, height: 0, colour: new THREE.Color(actor.colour) }));
  }

  /** @param {Player} player */
  update({ time, switches, actor: selected }) {
    for (const batch of this.batches) batch.clear();
    for (const actor of this.film.actors) {
      const [track, root] = [actor.track, this.placed[actor.index]];
      const sample = (root.sample = track.sampleAt(time));
      if (sample < 0) continue;
      const travel = switches.smooth ? track.progress(sample, time, ROOT_GLIDES) : 0;
      track.origin(sample, root.origin, travel);
      track.rotation(sample, root.rotation, travel);
      const model = this.film.models[track.model[sample]];
      root.height = model.height * Math.abs(model.scale);

      const posed = this.addParts(actor, model, switches.smooth ? track.progress(sample, time, POSE_GLIDES) : null);
      if (!posed) this.pawns.add(root.origin, root.rotation, size.setScalar(root.height), root);
      if (actor === selected || !posed) {
        along.copy(root.origin).setZ(track.groundLevel(sample) + 0.005);
        this.rings.add(along, root.rotation, size.setScalar(1), root);
        this.arrows.add(along, root.rotation, size, root);
      }
    }
  }

  /**
   * The nearest actor on a line of sight. One that is only just missed counts, since limbs are thin.
   * @param {THREE.Raycaster} line
   */
  actorOn(line) {
    const [nearest] = this.batches.flatMap((batch) => batch.crossings(line)).sort((a, b) => a.distance - b.distance);
    /** @param {Figures["placed"][number]} root */
    const isBeside = ({ sample, origin, height }) => sample >= 0 && line.ray.distanceSqToSegment(origin, along.copy(origin).setZ(origin.z + height)) < NEAR_MISS ** 2;
    return nearest?.actor ?? this.placed.find(isBeside)?.actor;
  }

  /**
   * Adds an actor's parts, and says whether they make anything to look at.
   * @param {Actor} actor
   * @param {Model} model
   * @param {number | null} flow How far the pose is towards the next sample; null for whole frames.
   */
  addParts(actor, model, flow) {
    const root = this.placed[actor.index];
    const count = Math.min(model.parts.length, this.film.reels[actor.track.reel[root.sample]]?.partCount ?? 0);
    const isStick = model.parts.every(({ shape }) => shape === null);
    if (count < (isStick ? 2 : 1)) return false;
    const joints = [];
    for (let number = 0; number < count; number++) {
      this.lookUp(actor, root.sample, number, flow !== null, part);
      if (flow) mix(part, this.lookUp(actor, root.sample + 1, number, true, later), flow);
      part.origin.multiplyScalar(model.scale).applyQuaternion(root.rotation).add(root.origin);
      part.rotation.premultiply(root.rotation);
      const { shape, scale } = model.parts[number];
      if (isStick) joints.push(part.origin.clone());
      else if (shape !== null) this.shapes[shape].add(part.origin, part.rotation, size.fromArray(scale).multiplyScalar(model.scale), root);
    }
    this.addSticks(joints, model, root);
    return true;
  }

  /**
   * @param {THREE.Vector3[]} joints
   * @param {Model} model
   * @param {Figures["placed"][number]} root
   */
  addSticks(joints, { bones, scale }, root) {
    for (const joint of joints) this.joints.add(joint, UPRIGHT, size.setScalar(scale), root);
    for (const [from, to] of bones) {
      if (!joints[from] || !joints[to]) continue;
      size.set(scale, scale, along.subVectors(joints[to], joints[from]).length());
      if (size.z > 0) this.bones.add(joints[from], part.rotation.setFromUnitVectors(UP, along.normalize()), size, root);
    }
  }

  /**
   * One part on the frame that a sample names; if `blended`, as far towards the following one as it says.
   * @param {Actor} actor
   * @param {number} sample
   * @param {number} number
   * @param {boolean} blended
   * @param {Transform} out
   */
  lookUp({ track }, sample, number, blended, out) {
    const { partCount, numbers } = this.film.reels[track.reel[sample]];
    /** @type {(frame: number, into: Transform) => Transform} */
    const read = (frame, into) => {
      const at = (frame * partCount + number) * NUMBERS_PER_PART;
      into.origin.fromArray(numbers, at);
      into.rotation.fromArray(numbers, at + 3);
      return into;
    };
    read(track.frame[sample], out);
    if (blended) mix(out, read(track.frame[sample] + track.following[sample], following), track.blend[sample] / track.units.blend);
    return out;
  }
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
