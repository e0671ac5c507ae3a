/** @import { Dat, Figure, Position } from "acmotion" */
import * as THREE from "three";
import { ME } from "./server.js";

const SKY = 0xdfe7ee;
/** The camera's place in the player's own axes: behind its right shoulder. */
const EYE = new THREE.Vector3(2.2, -4.2, 2.1);
const [CELL, LANDBLOCK] = [24, 192];

/**
 * Each cell is two triangles, cut one way or the other. Four that meet at its middle fit either.
 * @param {(x: number, y: number) => number} height
 */
function createGround(height) {
  const [points, squares] = /** @type {number[][]} */ ([[], []]);
  for (let west = 0; west < LANDBLOCK; west += CELL) {
    for (let south = 0; south < LANDBLOCK; south += CELL) {
      const corners = [[west, south], [west + CELL, south], [west + CELL, south + CELL], [west, south + CELL]];
      const triangles = corners.flatMap((corner, at) => [corner, corners[(at + 1) % 4], [west + CELL / 2, south + CELL / 2]]);
      points.push(...triangles.flatMap(([x, y]) => [x, y, height(x, y)]));
      squares.push(...triangles.flatMap(([x, y]) => [x / 4, y / 4]));
    }
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(points, 3))
    .setAttribute("uv", new THREE.Float32BufferAttribute(squares, 2));
  geometry.computeVertexNormals();

  // Squares of two metres show how far and how fast things go.
  const [light, dark] = [[168, 196, 140, 255], [146, 178, 122, 255]];
  const map = new THREE.DataTexture(new Uint8Array([...light, ...dark, ...dark, ...light]), 2, 2);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.needsUpdate = true;
  const ground = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map }));
  ground.receiveShadow = true;
  return ground;
}

/**
 * Returns what keeps a group's models equal to a frame's figures.
 * @param {Dat} dat
 * @param {THREE.Group} cast
 */
function createModels(dat, cast) {
  const [wood, steel] = [0xd9a066, 0x56616e].map((color) => new THREE.MeshLambertMaterial({ color }));
  /** @type {Map<number, THREE.BufferGeometry>} */
  const shapes = new Map();
  /** @type {Map<number, THREE.Group>} */
  const models = new Map();

  /**
   * @param {number} mesh
   * @param {THREE.Material} material
   */
  function createPart(mesh, material) {
    if (!shapes.has(mesh)) {
      const { positions, normals, indices } = dat.mesh(mesh);
      const shape = new THREE.BufferGeometry()
        .setAttribute("position", new THREE.BufferAttribute(positions, 3))
        .setAttribute("normal", new THREE.BufferAttribute(normals, 3))
        .setIndex(new THREE.BufferAttribute(indices, 1));
      shapes.set(mesh, shape);
    }
    return Object.assign(new THREE.Mesh(shapes.get(mesh), material), { matrixAutoUpdate: false, castShadow: true });
  }

  /** @param {readonly Figure[]} figures */
  return (figures) => {
    cast.clear();
    for (const figure of figures) {
      const model = models.get(figure.id) ?? new THREE.Group();
      models.set(figure.id, model);
      cast.add(model);
      if (figure.hasNewParts) model.clear().add(...figure.parts.map(({ mesh }) => createPart(mesh, figure.id === ME ? wood : steel)));
      if (figure.hasChanged) figure.parts.forEach(({ index }, at) => model.children[at].matrix.fromArray(figure.matrices, 16 * index));
    }
  };
}

/**
 * Sets up the scene in the game's axes, with +Z up, and returns what draws a frame.
 * @param {Dat} dat
 * @param {(x: number, y: number) => number} height
 */
export function createStage(dat, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 200);
  camera.up.set(0, 0, 1);
  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", fit);
  fit();

  const [cast, focus] = [new THREE.Group(), new THREE.Object3D()];
  const pose = createModels(dat, cast);

  const daylight = new THREE.HemisphereLight(0xffffff, 0x6b6257, 1.3);
  daylight.position.set(0, 0, 1);
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.target = focus;

  const scene = new THREE.Scene().add(cast, focus, createGround(height), daylight, sun);
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 15, 90);

  const [goal, facing] = [new THREE.Vector3(), new THREE.Quaternion()];
  let isFirst = true;

  /**
   * @param {readonly Figure[]} figures
   * @param {Position} player
   * @param {number} seconds
   */
  return (figures, { origin, rotation }, seconds) => {
    pose(figures);
    /** @type {(rate: number) => number} */
    const ease = (rate) => (isFirst ? 1 : 1 - Math.exp(-rate * seconds));
    const at = focus.position.lerp(goal.copy(origin), ease(8));
    focus.quaternion.slerp(facing.set(rotation.x, rotation.y, rotation.z, rotation.w), ease(3));
    isFirst = false;

    sun.position.set(at.x + 4, at.y - 3, at.z + 6);
    const eye = camera.position.copy(EYE).applyQuaternion(focus.quaternion).add(at);
    eye.z = Math.max(eye.z, height(eye.x, eye.y) + 1);
    camera.lookAt(at.x, at.y, at.z + 1.4);
    renderer.render(scene, camera);
  };
}
