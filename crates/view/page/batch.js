// Copies of one geometry, drawn in one call and refilled for each picture.

import * as THREE from "#vendor/three.js";

/**
 * @import { Actor } from "#page/film.js"
 * @typedef {{ origin: THREE.Vector3, rotation: THREE.Quaternion }} Transform
 */

const matrix = new THREE.Matrix4();

export class Batch {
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
   * @param {Transform} place
   * @param {THREE.Vector3} size
   * @param {THREE.Color} colour
   * @param {Actor} owner
   */
  add({ origin, rotation }, size, colour, owner) {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    this.mesh.setMatrixAt(this.mesh.count, matrix.compose(origin, rotation, size));
    this.owners[this.mesh.count] = owner;
    this.mesh.setColorAt(this.mesh.count++, colour);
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

  /** @param {THREE.Raycaster} line */
  crossings(line) {
    this.mesh.computeBoundingSphere();
    return line.intersectObject(this.mesh).map(({ distance, instanceId }) => ({ distance, actor: this.owners[instanceId ?? 0] }));
  }
}
