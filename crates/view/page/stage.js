// The renderer, the camera and the lights. Z is up, as in the game.

import * as THREE from "#vendor/three.js";
import { find } from "#page/dom.js";
import { theme } from "#page/palette.js";

/** The metres that the camera sees. */
const FARTHEST = 2000;
/** The camera's first place, relative to the actor's facing: ahead, to the left and above. */
const FIRST_VIEW = new THREE.Vector3(-6.4, 3.4, 2.2);
const SUN = new THREE.Vector3(-0.2, 0.55, 0.8);

export class Stage {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.canvas = find("scene", HTMLCanvasElement);
    this.renderer = new THREE.WebGLRenderer({ canvas: this.canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color(theme("sky"));
    this.scene.fog = this.fog = new THREE.Fog(theme("sky"));

    this.camera = new THREE.PerspectiveCamera(32, 1, 0.1, FARTHEST);
    this.camera.up.set(0, 0, 1);
    this.orbit = new THREE.OrbitControls(this.camera, this.canvas);
    Object.assign(this.orbit, { minDistance: 0.8, maxDistance: 300, maxPolarAngle: Math.PI / 2 + 0.05 });
    this.orbit.addEventListener("change", onChange);

    this.sun = new THREE.DirectionalLight("#fff3e2", 2.6);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 2;
    this.fill = new THREE.DirectionalLight("#e2e9ff", 1.3);
    const sky = new THREE.HemisphereLight("#dbe6ff", "#3a3f4d", 1.2);
    sky.position.set(0, 0, 1);

    this.scene.add(this.sun, this.sun.target, this.fill, this.fill.target, sky);
    new ResizeObserver(onChange).observe(this.canvas);
  }

  /**
   * Puts the camera where it sees the front of something of this height.
   * @param {THREE.Quaternion} facing
   * @param {number} height
   */
  frame(facing, height) {
    const offset = FIRST_VIEW.clone().applyQuaternion(facing).setZ(FIRST_VIEW.z);
    this.camera.position.copy(this.orbit.target).addScaledVector(offset, Math.max(height / 1.8, 0.4));
    this.orbit.update();
  }

  /**
   * Moves the camera with its target, so that the view keeps its angle and distance.
   * @param {THREE.Vector3} offset
   */
  shift(offset) {
    this.camera.position.add(offset);
    this.camera.lookAt(this.orbit.target.add(offset));
  }

  /**
   * The line of sight through a point of the canvas.
   * @param {MouseEvent} event
   */
  sightLine({ offsetX, offsetY }) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2((2 * offsetX) / this.canvas.clientWidth - 1, 1 - (2 * offsetY) / this.canvas.clientHeight), this.camera);
    return caster;
  }

  render() {
    const { canvas, camera, renderer, sun } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2)];
    if (canvas.width !== Math.floor(width * ratio) || canvas.height !== Math.floor(height * ratio)) {
      renderer.setDrawingBufferSize(width, height, ratio);
    }
    camera.aspect = width / height;
    camera.updateProjectionMatrix();

    const { target } = this.orbit;
    const distance = this.orbit.getDistance();
    Object.assign(this.fog, { near: distance * 1.3, far: distance * 3 + 18 });

    const reach = 6 + distance;
    sun.target.position.copy(target);
    sun.position.copy(target).addScaledVector(SUN, reach * 2);
    sun.shadow.normalBias = reach / 500;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: reach * 4 });
    sun.shadow.camera.updateProjectionMatrix();
    this.fill.target.position.copy(target);
    this.fill.position.copy(camera.position);
    renderer.render(this.scene, camera);
  }
}
