// The keyboard. The dialog in index.html lists these keys.

import { byId } from "../dom.js";
import { choose, set, toggle, view } from "../view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function listenToKeys(stage, timeline) {
  const zoom = (closer) => () => stage?.telescope.nudge(0, 0, closer);
  const flip = (name) => () => toggle(name);
  const keys = {
    "/": () => byId("query").select(),
    "?": () => byId("keys").showModal(),
    "+": zoom(1),
    "=": zoom(1),
    "-": zoom(-1),
    0: () => stage?.fit(),
    2: () => set({ dimensions: 2 }),
    3: () => set({ dimensions: 3 }),
    "[": () => timeline.step(-7),
    "]": () => timeline.step(7),
    p: () => timeline.playOrPause(),
    g: flip("graph"),
    v: flip("vector"),
    a: flip("activity"),
    l: flip("list"),
    n: flip("names"),
    h: flip("bare"),
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // AltGr, which some keyboards need for brackets, comes as Ctrl with Alt.
    if (event.metaKey || event.ctrlKey !== event.altKey || byId("keys").open) return;
    const isOnSky = target === byId("sky") || target === document.body;
    if (key === "Escape") close();
    else if (target.matches("select, input[type=search], input[type=date], input[type=number]"))
      return;
    else if (isOnSky && stage && ARROWS[key] && !view.list)
      stage.telescope.nudge(...ARROWS[key], 0, event.shiftKey);
    else if (isOnSky && key === "Enter") stage?.chooseMiddle();
    else if (Object.hasOwn(keys, key.toLowerCase())) keys[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
}

function close() {
  if (view.star || view.region || view.bridge) choose();
  else set({ query: "", bare: "" });
  byId("sky").focus();
}
