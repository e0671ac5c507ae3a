/** @import { Mesh } from "acmotion" */
import * as THREE from "three";

const SKY = 0xdfe7ee;
/** The camera's place in the figure's own axes: behind its right shoulder. */
const EYE = new THREE.Vector3(2.4, -3.6, 2);

/** @param {Mesh} shape */
function createPart({ positions, normals, indices }) {
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("normal", new THREE.BufferAttribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  const part = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: 0xd9a066 }));
  part.matrixAutoUpdate = false;
  part.castShadow = true;
  return part;
}

/** Squares of a metre, which show how far and how fast the figure goes. */
function createGround() {
  const [light, dark] = [[214, 222, 228, 255], [178, 191, 202, 255]];
  const map = new THREE.DataTexture(new Uint8Array([...light, ...dark, ...dark, ...light]), 2, 2);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(40, 40);
  map.needsUpdate = true;
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(80, 80, 8, 8), new THREE.MeshLambertMaterial({ map }));
  ground.receiveShadow = true;
  return ground;
}

/**
 * Sets up the scene in the game's axes, with +Z up, and returns what draws a frame.
 * @param {Mesh[]} shapes
 */
export function createStage(shapes) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const camera = new THREE.PerspectiveCamera(42, 1, 0.1, 100);
  camera.up.set(0, 0, 1);
  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", fit);
  fit();

  const parts = shapes.map(createPart);
  const figure = new THREE.Group().add(...parts);

  const ground = createGround();

  const daylight = new THREE.HemisphereLight(0xffffff, 0x6b6257, 1.7);
  daylight.position.set(0, 0, 1);
  const sun = new THREE.DirectionalLight(0xffffff, 1.7);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.target = figure;

  const scene = new THREE.Scene().add(figure, ground, daylight, sun);
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 5, 24);

  const [origin, rotation, view] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Quaternion()];

  /**
   * @param {Float32Array} root
   * @param {Float32Array} matrices
   * @param {number} seconds
   */
  return (root, matrices, seconds) => {
    parts.forEach((part, at) => part.matrix.fromArray(matrices, 16 * at));
    // The root moves in steps of 1/30 s, as in retail, so the picture eases after it.
    const [x, y, z, qw, qx, qy, qz] = root;
    const ease = 1 - Math.exp(-20 * seconds);
    figure.position.lerp(origin.set(x, y, z), ease);
    figure.quaternion.slerp(rotation.set(qx, qy, qz, qw), ease);
    view.slerp(rotation, 1 - Math.exp(-2 * seconds));

    const at = figure.position;
    // Moving the ground by whole pairs of squares makes it endless.
    ground.position.set(2 * Math.round(at.x / 2), 2 * Math.round(at.y / 2), 0);
    sun.position.set(at.x + 4, at.y - 1.5, at.z + 7);
    camera.position.copy(EYE).applyQuaternion(view).add(origin.set(at.x, at.y, 0));
    camera.lookAt(at.x, at.y, 1 + at.z / 2);
    renderer.render(scene, camera);
  };
}
