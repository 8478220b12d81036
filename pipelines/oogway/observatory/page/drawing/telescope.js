// The camera: where it stands, how it moves, and where on the screen a place appears.

import { MOUSE, Matrix4, PerspectiveCamera, Spherical, TOUCH, Vector3 } from "three";
import { OrbitControls } from "../vendor/three/OrbitControls.js";

const FIELD_OF_VIEW = 40;
const FLIGHT_MS = 900;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** From 0 to 1, gently, over the time since a start. */
export function progress(started, duration) {
  const share = STILL.matches ? 1 : Math.min((performance.now() - started) / duration, 1);
  return share * share * (3 - 2 * share);
}

export class Telescope {
  camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.1, 20_000);
  #flight = null;
  #toScreen = new Matrix4();

  constructor(canvas, onMove, onRest) {
    this.camera.position.set(0, 0, 200);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      zoomToCursor: true,
      rotateSpeed: 0.6,
      minDistance: 1,
      maxDistance: 5000,
    });
    this.controls.addEventListener("start", () => (this.#flight = null));
    this.controls.addEventListener("change", onMove);
    this.controls.addEventListener("end", onRest);
    Object.assign(this, { onMove, onRest });
  }

  get distance() {
    return this.camera.position.distanceTo(this.controls.target);
  }

  /** Six numbers: where it stands, and what it looks at. */
  get pose() {
    const { position, target } = this.#flight?.to ?? this.#now();
    return [...position, ...target].map((value) => +value.toFixed(2)).join(",");
  }

  set pose(text) {
    const values = text.split(",").map(Number);
    this.#flight = null;
    this.camera.position.fromArray(values);
    this.controls.target.fromArray(values, 3);
    this.controls.update();
  }

  set isFlat(isFlat) {
    this.controls.enableRotate = !isFlat;
    this.controls.mouseButtons.LEFT = isFlat ? MOUSE.PAN : MOUSE.ROTATE;
    this.controls.touches.ONE = isFlat ? TOUCH.PAN : TOUCH.ROTATE;
  }

  /** `free` is the rectangle that no panel covers. The sky's middle is put in its middle. */
  frame(width, height, free) {
    Object.assign(this, { width, height, free });
    const [x, y] = [width / 2 - free.x - free.width / 2, height / 2 - free.y - free.height / 2];
    this.camera.setViewOffset(width, height, x, y, width, height);
  }

  /** From how far something of this half width and half height fills the free rectangle. */
  distanceFor(across, up = across) {
    const half = Math.max(across / this.free.width, up / this.free.height) * this.height;
    return half / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  }

  flyTo(place, distance, { headOn = false, atOnce = false } = {}) {
    const [from, target] = [this.#now(), new Vector3(...place)];
    const isHeadOn = headOn || !this.controls.enableRotate;
    const back = isHeadOn ? new Vector3(0, 0, 1) : from.position.clone().sub(from.target);
    const to = { target, position: back.setLength(distance).add(target) };
    this.#flight = { from, to, started: atOnce ? -Infinity : performance.now() };
    this.onMove();
  }

  /** By keyboard. */
  nudge(right, up, closer, isMoving) {
    this.#flight = null;
    const [{ position }, { target }] = [this.camera, this.controls];
    const back = new Spherical().setFromVector3(position.clone().sub(target));
    if (isMoving || !this.controls.enableRotate) {
      const step = new Vector3(right, up, 0).multiplyScalar(0.05 * back.radius);
      target.add(step.applyQuaternion(this.camera.quaternion));
    } else {
      [back.theta, back.phi] = [back.theta + 0.1 * right, back.phi - 0.1 * up];
    }
    back.radius *= 0.8 ** closer;
    position.setFromSpherical(back.makeSafe()).add(target);
    this.controls.update();
    this.onRest();
  }

  /** Before each frame. Says whether it is still flying. */
  advance() {
    if (this.#flight) {
      const { from, to, started } = this.#flight;
      const share = progress(started, FLIGHT_MS);
      this.camera.position.lerpVectors(from.position, to.position, share);
      this.camera.lookAt(this.controls.target.lerpVectors(from.target, to.target, share));
      if (share === 1) this.#flight = null;
    }
    this.camera.updateMatrixWorld();
    this.#toScreen.multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
    return Boolean(this.#flight);
  }

  /** In pixels, or null behind the eye. */
  onScreen(places, row = 0) {
    const [m, x, y, z] = [
      this.#toScreen.elements,
      places[3 * row],
      places[3 * row + 1],
      places[3 * row + 2],
    ];
    const depth = m[3] * x + m[7] * y + m[11] * z + m[15];
    if (!(depth > 0.1)) return null;
    return {
      x: ((1 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth) * this.width) / 2,
      y: ((1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth) * this.height) / 2,
    };
  }

  #now() {
    return { position: this.camera.position.clone(), target: this.controls.target.clone() };
  }
}

/** The middle and the half sizes of most of these stars. A stray one should not shrink the rest. */
export function boundsOf(places, rows) {
  const every = Math.ceil(rows.length / 4000);
  const ranges = [0, 1, 2].map((axis) => {
    const values = Float32Array.from(
      rows.filter((_, at) => at % every === 0),
      (row) => places[3 * row + axis],
    ).sort();
    const stray = Math.floor(values.length / 500);
    return [values[stray] ?? 0, values.at(-1 - stray) ?? 0];
  });
  return {
    middle: ranges.map(([low, high]) => (low + high) / 2),
    half: ranges.map(([low, high]) => (high - low) / 2),
  };
}
