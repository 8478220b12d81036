// Opens the observatory, and keeps its parts in step with the view and with the service.

import { enter, get } from "./api.js";
import { byId, counted, fill } from "./dom.js";
import { Controls } from "./panels/controls.js";
import { Inspector } from "./panels/inspector.js";
import { listenToKeys } from "./panels/keys.js";
import { Legend } from "./panels/legend.js";
import { List } from "./panels/list.js";
import { Timeline } from "./panels/timeline.js";
import { Composer } from "./scene.js";
import { choose, onChange, readAddress, view, writeAddress } from "./view.js";

const PULSE_MS = { usual: 2000, drawing: 250 };

let [pulse, problem, stage, scene, goal] = [null, null, null, null, null];
let isAsked = false;

/** Chooses a star, a region or a bridge, and flies there as soon as it is on the map. */
function visit(choice) {
  goal = choice;
  choose(choice);
}

const composer = new Composer(refresh);
const timeline = new Timeline();
const panels = [
  new Controls(visit),
  new Legend(visit),
  timeline,
  new Inspector(visit, composer.loaders),
  new List(visit, composer.loaders),
];

function refresh() {
  if (isAsked) return;
  isAsked = true;
  queueMicrotask(() => {
    isAsked = false;
    scene = composer.compose(pulse ?? { erasure: null });
    document.body.classList.toggle("closed", !pulse);
    fill(byId("notice"), notice());
    for (const panel of panels) panel.show(scene);
    stage?.show(scene);
    fly(scene.chosen);
  });
}

function fly({ row, region, bridge }) {
  if (!goal || !stage || !(row >= 0 || region || bridge)) return;
  goal = null;
  if (row >= 0) stage.flyTo(row);
  else stage.fit(region?.rows ?? [bridge.from, bridge.to]);
}

function notice() {
  const failed = ["stars", "names", "graph", "tendrils", "activity", "found"].map(
    (name) => composer.loaders[name].error,
  );
  const trouble =
    problem ?? pulse?.problem ?? failed.find((error) => error && error.status !== 409)?.message;
  if (trouble || !pulse) return trouble ?? "Opening the observatory…";
  const waiting =
    pulse.waiting &&
    `${counted(pulse.waiting, "passage")} still to be embedded, which Oogway does while it runs.`;
  if (scene.stars) {
    const sketch =
      scene.stars.sketch && "This is a first sketch, by PCA. The full map is on its way.";
    return [sketch, pulse.waiting > 20 && waiting].filter(Boolean).join(" ");
  }
  if (pulse.drawing || !composer.loaders.stars.isFresh) return "Drawing the sky…";
  return (
    waiting ||
    "No stars yet. Chat with Oogway, and the first will appear here. To see a full sky now, run `oogway demo`."
  );
}

async function beat() {
  try {
    if (!document.hidden || !pulse) [pulse, problem] = [await get("pulse"), null];
    for (const [name, loader] of Object.entries(composer.loaders))
      if (name !== "trial") loader.retry();
  } catch (error) {
    problem = error.message;
    // The visit is over, and so is what it showed.
    if (error.status === 401) pulse = null;
  }
  refresh();
  setTimeout(beat, pulse?.drawing && !problem && !scene?.stars ? PULSE_MS.drawing : PULSE_MS.usual);
}

async function setStage() {
  if (byId("sky").getContext("webgl2", { antialias: false, alpha: false, depth: false })) {
    stage = new (await import("./drawing/stage.js")).Stage();
  }
  document.body.classList.toggle("undrawn", !stage);
  listenToKeys(stage, timeline);
  refresh();
}

/** A citation's link names its item by ids, since it does not know the star's number. */
async function followCitation(given) {
  const ids = { memory: given.get("memory"), chat: given.get("chat"), turn: given.get("turn") };
  // No star has the number 0, so the inspection says that it is gone.
  if (ids.memory || ids.turn)
    visit({ star: (await get("star", ids).catch(() => ({ number: 0 }))).number });
  else if (!view.camera) goal = view.star || view.region || view.bridge;
}

async function open() {
  const given = readAddress();
  addEventListener("hashchange", () => location.reload());
  try {
    view.owner = await enter(view.owner, given.get("pass"));
  } catch (error) {
    problem = error.message;
    return refresh();
  } finally {
    // A fresh link in another tab opens this one too.
    addEventListener("storage", () => pulse || location.reload());
  }
  writeAddress();
  onChange(refresh);
  addEventListener("resize", refresh);
  await Promise.all([beat(), setStage(), followCitation(given)]);
}

open();
