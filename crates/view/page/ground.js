// The ground: the film's terrain, over a level grid that stands in where there is none.

import * as THREE from "#vendor/three.js";
import { pen } from "#page/dom.js";
import { theme } from "#page/palette.js";

/** @import { Patch } from "#page/film.js" */

/** Metres between the grid's strong lines. It has a faint one every metre. */
const TILE = 4;
const LEVEL_SIDE = 500 * TILE;
/** A figure within this many metres of the terrain stands on it, and not on a floor. */
const ON_TERRAIN = 0.5;

const [UP, DOWN] = [new THREE.Vector3(0, 0, 1), new THREE.Vector3(0, 0, -1)];
const plumb = new THREE.Raycaster();

/**
 * @param {string} fill
 * @param {string} lines
 */
function gridTexture(fill, lines) {
  const canvas = document.createElement("canvas");
  const size = (canvas.width = canvas.height = 512);
  const context = pen(canvas);
  context.fillStyle = theme(fill);
  context.fillRect(0, 0, size, size);
  context.fillStyle = theme(lines);
  for (let line = 0; line <= TILE; line++) {
    context.globalAlpha = line % TILE ? 0.4 : 1;
    context.fillRect((line * size) / TILE - 1, 0, 2, size);
    context.fillRect(0, (line * size) / TILE - 1, size, 2);
  }
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.anisotropy = 8;
  return texture;
}

/**
 * Four triangles for each cell, which meet in its middle.
 * @param {Patch} patch
 */
function geometryOf({ side, corners, middles }) {
  const around = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]];
  const points = middles.flatMap((column, east) =>
    column.flatMap((height, north) => {
      const rim = around.map(([x, y]) => [(east + x) * side, (north + y) * side, corners[east + x][north + y]]);
      return rim.slice(1).flatMap((corner, at) => [[(east + 0.5) * side, (north + 0.5) * side, height], rim[at], corner]);
    }),
  );
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(new Float32Array(points.flat()), 3))
    .setAttribute("uv", new THREE.BufferAttribute(new Float32Array(points.flatMap(([x, y]) => [x / TILE, y / TILE])), 2));
  geometry.computeVertexNormals();
  geometry.computeBoundingBox();
  return geometry;
}

export class Ground {
  /**
   * @param {Patch[]} patches
   * @param {THREE.Scene} scene
   */
  constructor(patches, scene) {
    const grid = gridTexture("ground", "grid");
    grid.repeat.setScalar(LEVEL_SIDE / TILE);
    // It hides nothing: in a recording, other actors may be lower than the one that it lies under.
    this.level = new THREE.Mesh(new THREE.PlaneGeometry(LEVEL_SIDE, LEVEL_SIDE, 16, 16), new THREE.MeshLambertMaterial({ map: grid, depthWrite: false }));
    this.level.renderOrder = -1;
    const grass = new THREE.MeshLambertMaterial({ map: gridTexture("terrain", "terrain-grid") });
    this.terrain = patches.map((patch) => {
      const mesh = new THREE.Mesh(geometryOf(patch), grass);
      mesh.position.fromArray(patch.origin);
      mesh.updateMatrixWorld();
      return mesh;
    });
    for (const mesh of [this.level, ...this.terrain]) scene.add(Object.assign(mesh, { receiveShadow: true }));
  }

  /**
   * What lies under a figure: the terrain, unless it last stood on something else.
   * @param {THREE.Vector3} origin
   * @param {number} stood The height at which it last stood.
   * @param {boolean} isGrounded
   */
  under(origin, stood, isGrounded) {
    plumb.ray.direction.copy(DOWN);
    plumb.ray.origin.copy(origin).addScaledVector(UP, ON_TERRAIN);
    const [found] = plumb.intersectObjects(this.terrain);
    if (!found?.face || (isGrounded && origin.z - found.point.z > ON_TERRAIN)) return { height: stood, normal: UP, floor: stood };
    const { geometry } = /** @type {THREE.Mesh} */ (found.object);
    return { height: found.point.z, normal: found.face.normal, floor: geometry.boundingBox?.min.z ?? stood };
  }

  /**
   * Keeps the level grid under the camera's target.
   * @param {THREE.Vector3} target
   * @param {number} height
   */
  layLevel({ x, y }, height) {
    this.level.position.set(Math.round(x / TILE) * TILE, Math.round(y / TILE) * TILE, height);
  }
}
