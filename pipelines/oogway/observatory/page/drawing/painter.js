// Paints the sky with WebGL, and only when something has changed.

import * as THREE from "three";
import { rgb } from "../palette.js";
import * as materials from "./materials.js";
import { Telescope, boundsOf, progress } from "./telescope.js";

const [GLIDE_MS, FLARE_MS, PULSE_MS] = [1100, 2200, 2500];
const HAZE_HEIGHT = 160;
const MOST_IN_HAZE = 4000;
const STEPS_OF_A_LINK = 20;

const column = (values, size = 1) => new THREE.BufferAttribute(values, size);

export class Painter {
  /** As they are painted now, which during a glide is on the way to where they belong. */
  places = new Float32Array();
  lights = new Float32Array();
  links = [];
  marks = [];
  #glide = null;
  #flared = -Infinity;
  #pulsed = -Infinity;
  #isAsked = false;
  #isMoved = true;

  constructor(canvas, onPainted, onRest) {
    this.renderer = new THREE.WebGLRenderer({ canvas });
    this.telescope = new Telescope(canvas, () => this.repaint(), onRest);
    this.onPainted = onPainted;
    const names = "pixelRatio zoom focus crowding flaring pulsing reach weight tendrilOpacity";
    this.uniforms = Object.fromEntries(names.split(" ").map((name) => [name, { value: 0 }]));
    this.uniforms.screen = { value: new THREE.Vector2() };
    this.uniforms.hazeHeight = { value: HAZE_HEIGHT };
    this.hazeTarget = new THREE.WebGLRenderTarget(1, 1, {
      type: THREE.HalfFloatType,
      depthBuffer: false,
    });
    this.canHaze = ["float", "half_float"].some((kind) =>
      this.renderer.extensions.has(`EXT_color_buffer_${kind}`),
    );

    const made = (Shape, name) =>
      new Shape(new THREE.BufferGeometry(), materials[name](this.uniforms));
    this.haze = made(THREE.Points, "haze");
    this.parts = {
      night: new THREE.Mesh(
        new THREE.PlaneGeometry(2, 2),
        materials.night(this.hazeTarget.texture),
      ),
      tendrils: made(THREE.LineSegments, "tendrils"),
      links: made(THREE.Mesh, "links"),
      stars: made(THREE.Points, "stars"),
      marks: made(THREE.Points, "marks"),
    };
    for (const part of [this.haze, ...Object.values(this.parts)]) part.frustumCulled = false;
    this.scene = new THREE.Scene().add(...Object.values(this.parts));
    this.renderer.sortObjects = false;
    canvas.addEventListener("webglcontextrestored", () => this.repaint());
  }

  resize(width, height, free) {
    this.renderer.setPixelRatio((this.uniforms.pixelRatio.value = Math.min(devicePixelRatio, 2)));
    this.renderer.setSize(width, height, false);
    this.hazeTarget.setSize(Math.ceil((HAZE_HEIGHT * width) / height), HAZE_HEIGHT);
    this.uniforms.screen.value.set(width, height);
    this.telescope.frame(width, height, free);
    this.repaint();
  }

  /** `from` is where each of them was, if that is known. */
  setStars(stars, from) {
    const count = (this.count = stars.count);
    this.places = from;
    this.columns = {
      position: column(from.slice(), 3),
      colour: column(new Float32Array(3 * count), 3),
      light: column(new Float32Array(count)),
      flare: column(new Float32Array(count)),
      isMemory: column(Float32Array.from(stars.number, (number) => number < 0)),
    };
    const every = Math.ceil(count / MOST_IN_HAZE);
    const inHaze = Uint32Array.from({ length: count / every }, (_, at) => at * every);
    this.#shape(this.parts.stars, this.columns);
    this.#shape(this.haze, this.columns, inHaze);
    this.setTendrils(new Uint32Array());
    this.uniforms.crowding.value = Math.min((2500 / count) ** 0.25, 1.7);
    this.uniforms.weight.value = Math.min(270 / inHaze.length, 0.25);
  }

  /** Three for each star, and then for each thing. */
  setPlaces(places, glides) {
    const from = places.slice();
    if (glides) from.set(this.places.subarray(0, 3 * this.count));
    this.#glide = { from, to: places, started: glides ? performance.now() : -Infinity };
    this.bounds = boundsOf(
      places,
      Array.from({ length: this.count }, (_, row) => row),
    );
    this.repaint();
  }

  get goal() {
    return this.#glide?.to ?? this.places;
  }

  setLooks(colours, lights) {
    this.lights = lights;
    this.columns.colour.copyArray(colours).needsUpdate = true;
    this.columns.light.copyArray(lights).needsUpdate = true;
    this.repaint();
  }

  flare(isNew) {
    this.columns.flare.copyArray(isNew).needsUpdate = true;
    this.#flared = performance.now();
    this.repaint();
  }

  pulse() {
    this.#pulsed = performance.now();
    this.repaint();
  }

  setTendrils(pairs) {
    const { position, light } = this.columns;
    this.#shape(this.parts.tendrils, { position, light }, pairs);
    this.uniforms.tendrilOpacity.value = Math.min(0.13 * (12_000 / pairs.length) ** 0.6, 0.4);
  }

  /** Links have from, to, colour and look. Marks have row, colour and look. */
  setOverlay(links, marks) {
    Object.assign(this, { links, marks });
    this.#isMoved = true;
    this.repaint();
  }

  repaint() {
    if (this.#isAsked) return;
    this.#isAsked = true;
    requestAnimationFrame(() => {
      this.#isAsked = false;
      this.#paint();
    });
  }

  #shape(part, columns, index, geometry = new THREE.BufferGeometry()) {
    // Disposing would also drop the columns that it shares with the stars.
    for (const [name, values] of Object.entries(part.geometry.attributes)) {
      if (values === this.columns[name]) part.geometry.deleteAttribute(name);
    }
    part.geometry.dispose();
    for (const [name, values] of Object.entries(columns)) geometry.setAttribute(name, values);
    part.geometry = index ? geometry.setIndex(column(index)) : geometry;
    part.visible = (index ?? columns.position.array).length > 0;
    this.repaint();
  }

  #advance() {
    const { from, to, started } = this.#glide;
    const share = progress(started, GLIDE_MS);
    this.places = share === 1 ? to : to.map((goal, at) => from[at] + (goal - from[at]) * share);
    this.columns.position.copyArray(this.places.subarray(0, 3 * this.count)).needsUpdate = true;
    this.#isMoved = true;
    if (share === 1) this.#glide = null;
  }

  #placeOverlay() {
    const gathered = (list, size, valuesOf, Column = THREE.BufferAttribute) => {
      const values = new Float32Array(size * list.length);
      list.forEach((one, at) => values.set(valuesOf(one), size * at));
      return new Column(values, size);
    };
    const placeOf = (row) => this.places.subarray(3 * row, 3 * row + 3);
    const looks = (list, Column) => ({
      colour: gathered(list, 3, ({ colour }) => rgb(colour), Column),
      style: gathered(list, 4, ({ look }) => look, Column),
    });
    const position = gathered(this.marks, 3, ({ row }) => placeOf(row));
    this.#shape(this.parts.marks, { position, ...looks(this.marks) });

    const Each = THREE.InstancedBufferAttribute;
    const ribbon = new THREE.PlaneGeometry(1, 2, STEPS_OF_A_LINK).translate(0.5, 0, 0);
    const columns = {
      position: ribbon.attributes.position,
      from: gathered(this.links, 3, ({ from }) => placeOf(from), Each),
      to: gathered(this.links, 3, ({ to }) => placeOf(to), Each),
      ...looks(this.links, Each),
    };
    this.#shape(this.parts.links, columns, ribbon.index.array, new THREE.InstancedBufferGeometry());
    this.parts.links.geometry.instanceCount = this.links.length;
    this.#isMoved = false;
  }

  #paint() {
    if (!this.bounds) return;
    const { uniforms, renderer, telescope } = this;
    if (this.#glide) this.#advance();
    if (this.#isMoved) this.#placeOverlay();
    const isFlying = telescope.advance();
    const radius = Math.max(...this.bounds.half, 5);
    uniforms.focus.value = telescope.distance;
    uniforms.zoom.value = ((telescope.height / 900) * 3.2 * radius) / telescope.distance;
    uniforms.reach.value = 0.22 * radius;
    uniforms.flaring.value = 1 - progress(this.#flared, FLARE_MS);
    uniforms.pulsing.value = 1 - progress(this.#pulsed, PULSE_MS);
    if (this.canHaze) {
      renderer.setRenderTarget(this.hazeTarget);
      renderer.render(this.haze, telescope.camera);
      renderer.setRenderTarget(null);
    }
    renderer.render(this.scene, telescope.camera);
    const isMoving = Boolean(isFlying || this.#glide);
    this.onPainted(isMoving);
    if (isMoving || uniforms.flaring.value || uniforms.pulsing.value) this.repaint();
  }
}
