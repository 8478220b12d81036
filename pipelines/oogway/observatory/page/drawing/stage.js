// Keeps the picture in step with what is to be shown. Loaded only where WebGL works.

import { byId } from "../dom.js";
import { remembered } from "../keeping.js";
import { tendrilsAmong, withThings } from "../links.js";
import { colours, lights } from "../palette.js";
import { choose, set, view } from "../view.js";
import { Labels } from "./labels.js";
import { overlayOf } from "./overlay.js";
import { Painter } from "./painter.js";
import { point, starNear } from "./pointing.js";
import { boundsOf } from "./telescope.js";

const NONE = [];
// A few stars should not be blown up to fill the screen.
const LEAST_HALF_SIZE = 7;

export class Stage {
  #scene = null;
  #pose = "";

  constructor() {
    this.canvas = byId("sky");
    this.labels = new Labels();
    this.painter = new Painter(
      this.canvas,
      (isMoving) => this.#painted(isMoving),
      () => this.#rested(),
    );
    this.telescope = this.painter.telescope;
    this.hideTip = point(this.canvas, this.painter, (row) => this.#scene.stars.number[row]);
  }

  show(scene) {
    const before = this.#scene;
    this.#scene = scene.stars ? scene : null;
    document.body.classList.toggle("starless", !scene.stars);
    if (!scene.stars) return this.#clear();
    const { stars, state, shown, graph, chosen } = scene;
    this.#resize(innerWidth, innerHeight, ...freeRectangle());
    this.telescope.isFlat = view.dimensions === "2";
    if (stars !== before?.stars) this.#replace(before, scene);
    else if (state.minute > before.state.minute && view.date) {
      this.painter.flare(shown.map((is, row) => is && !before.shown[row]));
    }
    this.#move(scene.places, graph, before && !scene.force);
    this.#tint(
      stars,
      state,
      shown,
      view.colour,
      view.light,
      scene.uses,
      scene.changes,
      scene.spotlight,
    );
    this.#thread(stars, shown, scene.tendrils);
    this.#overlay(stars, shown, graph, scene.activity, scene.answer, chosen, scene.inspected);
    this.#label(stars, view.names && !scene.force ? scene.regions : NONE, graph, chosen);
    if (scene.answer && scene.answer.id !== before?.answer?.id) this.painter.pulse();
    this.#aim(before, scene);
  }

  /** The whole sky, or these rows of it. */
  fit(rows, options) {
    if (!this.#scene) return;
    const { stars, force } = this.#scene;
    const all = () => [...stars.number.keys()].filter((row) => !force || force.linked[row]);
    const { middle, half } = boundsOf(this.painter.goal, rows ?? all());
    const [across, up, deep] = half.map((size) =>
      Math.max(size * (rows ? 1.6 : 1.08), LEAST_HALF_SIZE),
    );
    const distance =
      this.telescope.distanceFor(across, up) + (view.dimensions === "3" ? 0.45 * deep : 0);
    this.telescope.flyTo(middle, distance, { headOn: !rows, ...options });
    this.#note(rows ? this.telescope.pose : "");
  }

  flyTo(row) {
    const near = this.telescope.distanceFor(
      Math.max(0.16 * Math.max(...this.painter.bounds.half), LEAST_HALF_SIZE),
    );
    this.telescope.flyTo(
      this.painter.goal.subarray(3 * row, 3 * row + 3),
      Math.min(near, this.telescope.distance),
    );
    this.#note(this.telescope.pose);
  }

  chooseMiddle() {
    // A panel may have closed since the last frame, and moved the middle.
    this.telescope.advance();
    const { x, y, width, height } = this.telescope.free;
    const row = starNear(this.painter, { x: x + width / 2, y: y + height / 2 }, Infinity);
    if (row >= 0) choose({ star: this.#scene.stars.number[row] });
  }

  #resize = remembered((width, height, ...free) => {
    this.painter.resize(width, height, new DOMRect(...free));
    this.isResized = true;
  });

  #move = remembered((places, graph, glides) =>
    this.painter.setPlaces(withThings(places, graph), glides),
  );

  #tint = remembered((stars, state, shown, colour, light, uses, changes, spotlight) => {
    const lit = lights(stars, state, shown, light, uses, changes, spotlight);
    this.painter.setLooks(colours(stars, state, colour, changes), lit);
  });

  #thread = remembered((stars, shown, tendrils) => {
    this.painter.setTendrils(tendrils ? tendrilsAmong(tendrils, stars, shown) : new Uint32Array());
  });

  #overlay = remembered((...given) => {
    const { links, marks } = overlayOf(...given);
    this.painter.setOverlay(links, marks);
  });

  #label = remembered((...given) => {
    this.labels.set(...given);
    this.painter.repaint();
  });

  #clear() {
    this.#label(null, NONE, null, {});
    this.painter.lights = new Float32Array();
    byId("reticle").hidden = true;
    this.hideTip();
  }

  /** Stars glide from where they were, and new ones flare. */
  #replace(before, { stars, places }) {
    const [from, isNew] = [places.slice(), new Uint8Array(stars.count)];
    for (let row = 0; before && row < stars.count; row++) {
      const was = before.stars.rowOf(stars.number[row]);
      if (was >= 0) from.set(this.painter.places.subarray(3 * was, 3 * was + 3), 3 * row);
      else isNew[row] = !before.stars.sketch;
    }
    this.painter.setStars(stars, from);
    if (isNew.includes(1)) this.painter.flare(isNew);
  }

  /** Until the owner moves the camera, it keeps the whole sky in view. */
  #aim(before, scene) {
    const isAnother = scene.layout !== before?.layout;
    const wasResized = this.isResized;
    this.isResized = false;
    if (view.camera && view.camera !== this.#pose) this.telescope.pose = this.#pose = view.camera;
    else if (before && isAnother)
      scene.chosen.row >= 0 && view.camera ? this.#follow(scene) : this.fit();
    else if (!view.camera && (isAnother || wasResized || scene.stars !== before.stars))
      this.fit(null, { atOnce: !before });
  }

  #follow({ chosen }) {
    this.fit();
    this.flyTo(chosen.row);
  }

  #note(pose) {
    this.#pose = pose;
    if (view.camera !== pose) set({ camera: pose });
  }

  #rested() {
    this.#note(this.telescope.pose);
  }

  #painted(isMoving) {
    if (!this.#scene) return;
    const { chosen, shown } = this.#scene;
    const at = shown[chosen.row] && this.telescope.onScreen(this.painter.places, chosen.row);
    byId("reticle").hidden = !at;
    if (at) byId("reticle").style.translate = `${at.x}px ${at.y}px`;
    this.labels.place(this.telescope, this.painter.places);
    this.canvas.ariaBusy = isMoving;
  }
}

/** x, y, width and height of what the panels leave. */
function freeRectangle() {
  const [desk, inspector, time] = ["desk", "inspector", "time"].map((id) =>
    byId(id).getBoundingClientRect(),
  );
  const isBeside = (panel) => panel.width > 0 && panel.width < innerWidth / 2;
  const left = isBeside(desk) ? desk.right : 0;
  const right = isBeside(inspector) ? inspector.left : innerWidth;
  const top = isBeside(desk) ? 0 : desk.bottom;
  const bottom = Math.min(
    time.height ? time.top : innerHeight,
    inspector.width && !isBeside(inspector) ? inspector.top : Infinity,
  );
  return [left, top, Math.max(right - left, 100), Math.max(bottom - top, 100)];
}
