// Finds what is under the pointer, tells of it, and chooses it on a click.

import { get } from "../api.js";
import { byId, fill } from "../dom.js";
import { choose } from "../view.js";
import { BOW } from "./materials.js";

// In pixels.
const [REACH, DRAG] = [12, 5];
const HOVER_MS = 90;

export function starNear(painter, point, reach = REACH) {
  let [best, least] = [-1, reach];
  painter.lights.forEach((light, row) => {
    const at = light >= 0 && painter.telescope.onScreen(painter.places, row);
    const apart = at ? Math.hypot(at.x - point.x, at.y - point.y) : Infinity;
    if (apart < least) [best, least] = [row, apart];
  });
  return best;
}

function bridgeNear(painter, { x, y }) {
  return painter.links.find(({ isBridge, from, to }) => {
    const [a, b] = [from, to].map(
      (row) => isBridge && painter.telescope.onScreen(painter.places, row),
    );
    if (!a || !b) return false;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy);
    const bow = 4 * BOW * along * (1 - along);
    const apart = Math.hypot(a.x + dx * along + dy * bow - x, a.y + dy * along - dx * bow - y);
    return along > 0 && along < 1 && apart < REACH / 2;
  });
}

export function point(canvas, painter, numberOf) {
  const tip = byId("tip");
  let [pressed, waiting, moves] = [null, 0, 0];

  async function tell(at) {
    const [row, move] = [starNear(painter, at), moves];
    canvas.classList.toggle("pointing", row >= 0 || Boolean(bridgeNear(painter, at)));
    // A failure is shown by the next pulse.
    const words = row < 0 ? {} : await get("words", { star: numberOf(row) }).catch(() => ({}));
    const [text] = Object.values(words);
    if (!text || move !== moves) return;
    fill(tip, text).hidden = false;
    const x = Math.min(at.x + 14, innerWidth - tip.offsetWidth - 8);
    tip.style.translate = `${x}px ${Math.min(at.y + 16, innerHeight - tip.offsetHeight - 8)}px`;
  }

  function leave() {
    clearTimeout(waiting);
    fill(tip).hidden = true;
    moves++;
  }

  canvas.addEventListener("pointerleave", leave);
  canvas.addEventListener("wheel", leave, { passive: true });
  canvas.addEventListener("pointerdown", (event) => (pressed = event));
  canvas.addEventListener("pointermove", (event) => {
    leave();
    if (!event.buttons) waiting = setTimeout(tell, HOVER_MS, event);
  });
  canvas.addEventListener("click", (event) => {
    leave();
    if (!pressed || Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG) return;
    const row = starNear(painter, event);
    const bridge = row < 0 && bridgeNear(painter, event);
    choose(
      bridge
        ? { bridge: `${bridge.source},${bridge.target}` }
        : row < 0
          ? {}
          : { star: numberOf(row) },
    );
  });
  return leave;
}
