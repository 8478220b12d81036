// The graph and the tendrils, as they stood among the stars that are shown.

import { rowAmong } from "./stars.js";

// Colour, width in pixels, opacity, and whether it is dashed.
export const STYLES = {
  fact: { colour: "#8fa5d6", width: 0.8, opacity: 0.3, dashed: 0 },
  promoted: { colour: "#f2f4ff", width: 1.1, opacity: 0.75, dashed: 0 },
  bridge: { colour: "#ffc860", width: 1.5, opacity: 0.85, dashed: 0 },
  proposed: { colour: "#e08bff", width: 1.3, opacity: 0.9, dashed: 1 },
};
const LIVE = ["fact", "promoted", "proposed"];

export const stateAt = (link, minute) => link.states.findLast(([since]) => since <= minute)?.[1];
export const inWords = (relation) => relation.replace("_", " ");

/** An end is a star's row. The named things take the rows after the last star's. */
export function graphAt(graph, stars, shown, minute) {
  const things = new Map();
  const isThere = (end) => typeof end === "string" || shown[stars.rowOf(end)];
  const rowOf = (end) => {
    if (typeof end !== "string") return stars.rowOf(end);
    if (!things.has(end)) things.set(end, stars.count + things.size);
    return things.get(end);
  };
  const links = [];
  for (const link of graph.links) {
    const state = stateAt(link, minute);
    if (!LIVE.includes(state) || !isThere(link.source) || !isThere(link.target)) continue;
    const [from, to] = [rowOf(link.source), rowOf(link.target)];
    const [here, there] = [stars.region[from], stars.region[to]];
    const isBridge = here >= 0 && there >= 0 && here !== there;
    const style = isBridge && state !== "proposed" ? "bridge" : state;
    links.push({ ...link, from, to, state, isBridge, style });
  }
  return { links, things: [...things.keys()] };
}

/** The places of the stars, followed by those of the things, each amid the stars that name it. */
export function withThings(places, graph) {
  if (!graph?.things.length) return places;
  const all = new Float32Array(places.length + 3 * graph.things.length);
  const counts = new Map();
  all.set(places);
  for (const { from, to } of graph.links) {
    const [star, thing] = from < to ? [from, to] : [to, from];
    if (3 * thing < places.length || 3 * star >= places.length) continue;
    counts.set(thing, (counts.get(thing) ?? 0) + 1);
    for (let axis = 0; axis < 3; axis++) {
      all[3 * thing + axis] +=
        (places[3 * star + axis] - all[3 * thing + axis]) / counts.get(thing);
    }
  }
  return all;
}

/** Pairs of rows. */
export function tendrilsAmong({ number, near }, stars, shown) {
  const rows = Int32Array.from(number, (one) => rowAmong(stars.number, one));
  const [each, pairs] = [near.length / number.length, new Uint32Array(2 * near.length)];
  let used = 0;
  near.forEach((other, at) => {
    const [from, to] = [rows[Math.floor(at / each)], rows[other]];
    if (shown[from] && shown[to]) [pairs[used++], pairs[used++]] = [from, to];
  });
  return pairs.subarray(0, used);
}
