// What the graph, the activity and the inspection lay over the stars.

import { STYLES } from "../links.js";

const RECALLED = "#ffb15e";
const LIKENESS = "#54d9cc";

const isChosen = (link, { row, bridge }) => link.from === row || link.to === row || link === bridge;

export function overlayOf(stars, shown, graph, activity, answer, chosen, inspected) {
  const [links, marks] = [[], []];
  const rowsOf = (numbers) => numbers.map((n) => stars.rowOf(n)).filter((row) => shown[row]);
  const isSingled = chosen.bridge || graph?.links.some((link) => isChosen(link, chosen));
  for (const link of graph?.links ?? []) {
    const { colour, width, opacity, dashed } = STYLES[link.style];
    const strength = !isSingled ? opacity : isChosen(link, chosen) ? 1 : 0.3 * opacity;
    links.push({ ...link, colour, look: [width, strength, dashed, 1] });
  }
  graph?.things.forEach((_, at) => {
    marks.push({ row: stars.count + at, colour: STYLES.fact.colour, look: [5, 1, 1, 0] });
  });

  for (const [number, times] of Object.entries(activity?.uses ?? {})) {
    const look = [Math.min(2 + 2 * Math.sqrt(times), 14), 0.4, 0, 0];
    marks.push(...rowsOf([number]).map((row) => ({ row, colour: RECALLED, look })));
  }
  for (const row of rowsOf(answer?.given ?? [])) {
    marks.push({ row, colour: "#fff1d6", look: [11, 1, 0, 1] });
    if (answer.cited.includes(stars.number[row]))
      marks.push({ row, colour: RECALLED, look: [15, 1, 0, 1] });
  }

  if (shown[chosen.row] && inspected?.number === stars.number[chosen.row]) {
    for (const to of rowsOf(inspected.neighbours.map(({ star }) => star))) {
      links.push({ from: chosen.row, to, colour: LIKENESS, look: [0.9, 0.6, 0, 0] });
    }
  }
  return { links, marks };
}
