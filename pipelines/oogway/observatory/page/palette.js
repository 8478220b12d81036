// What colour and brightness mean.

import { SAME } from "./stars.js";

// Each code's colour and, where its name does not say it, what it means.
const MEANINGS = {
  kind: {
    user: ["#7fb8ff", "your message"],
    assistant: ["#8f7fe8", "an answer"],
    unknown: ["#9aa6bd", "unknown speaker"],
    fact: ["#ffd98c"],
    rule: ["#ff7a6b"],
    plan: ["#7df0b0"],
    preference: ["#ff9ad5"],
    identity: ["#ffffff"],
    event: ["#ffab5e"],
    decision: ["#d6f26e"],
    project_state: ["#5fe6ee", "project state"],
  },
  status: {
    unreviewed: ["#6f8fd6", "only said"],
    replaced: ["#8b8fa3", "edited away"],
    withdrawn: ["#b06a6a", "partly withdrawn"],
    durable: ["#ffd98c"],
    established: ["#ffffff"],
    hypothesis: ["#7df0b0"],
    speculation: ["#c79bff"],
    disputed: ["#ff6b8b"],
    superseded: ["#c99a62"],
    retired: ["#ff7a4d"],
  },
  mode: {
    none: ["#66739b", "not read"],
    logical: ["#6fd0ff"],
    philosophical: ["#c79bff"],
    emotional: ["#ff8fa8"],
    structural: ["#8ef0a8"],
    unsure: ["#e8d9b0"],
  },
  source: {
    memory: ["#ffd98c", "a memory"],
    browser: ["#7fb8ff", "Open WebUI"],
    api: ["#5fe6ee", "the API"],
    automation: ["#d6f26e"],
    import: ["#9aa6bd", "an import"],
    chatgpt: ["#7df0b0", "ChatGPT"],
    claude: ["#ffab5e", "Claude"],
    webui: ["#8f7fe8", "Open WebUI, imported"],
    "webui-memory": ["#ff9ad5", "Open WebUI's memory"],
    transcript: ["#ff7a6b"],
    note: ["#ffffff"],
  },
};
export const CHANGES = [
  ["#4a567c", "unchanged"],
  ["#6ff0b4", "new"],
  ["#ffc24d", "changed"],
  ["#ff6b6b", "ended"],
];
// As with real stars, the old are red and the young are blue.
export const AGES = ["#ff5a4f", "#ff9d4a", "#ffd9a0", "#d79bff", "#6f8dff", "#5fe0ff"];
const NOWHERE = "#7683a8";
const REGIONS = [
  "#5fc8ff",
  "#ffab5e",
  "#c08bff",
  "#63e6b0",
  "#ff7f9e",
  "#ffe07a",
  "#7f95ff",
  "#ff8360",
  "#55e0e6",
  "#f58be6",
  "#b6ea72",
];

export const LIGHTS = {
  density: "Bright stars have close neighbours in the original space.",
  importance: "Bright memories matter more. Messages have no importance, and are dim.",
  use: "Bright stars were given to many answers.",
};

export function meaning(facet, name) {
  const [colour, words] = MEANINGS[facet][name] ?? [NOWHERE];
  return { colour, words: words ?? name };
}

export const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);

/** Three for each star. When two dates are compared, colour shows what changed. */
export function colours(stars, state, by, changes) {
  const [codes, table] = changes
    ? [changes, CHANGES.map(([hex]) => rgb(hex))]
    : coded(stars, state, by);
  const all = new Float32Array(3 * stars.count);
  for (let row = 0; row < stars.count; row++) all.set(table[codes[row]], 3 * row);
  return all;
}

function coded(stars, state, by) {
  if (by === "region") {
    const codes = stars.region.map((region) => (region < 0 ? 0 : 1 + (region % REGIONS.length)));
    return [codes, [NOWHERE, ...REGIONS].map(rgb)];
  }
  if (by === "age") return (stars.ages ??= ages(stars));
  return [state[by], stars.legend[by].map((name) => rgb(meaning(by, name).colour))];
}

/** By rank, so that one very old message does not make all the others look new. */
function ages({ born, times, undated }) {
  const steps = Array.from(
    { length: 100 },
    (_, step) => times[Math.floor((step * times.length) / 100)],
  );
  const stops = AGES.map(rgb);
  const table = steps.map((_, step) => {
    const along = (step / 100) * (stops.length - 1);
    const [from, to] = stops.slice(Math.floor(along));
    return from.map((value, channel) => value + (to[channel] - value) * (along % 1));
  });
  const codeOf = (minute) =>
    minute > undated ? steps.findLastIndex((step) => step <= minute) : 100;
  return [born.map(codeOf), [...table, rgb(NOWHERE)]];
}

/** From 0 to 1, and below 0 for a star that is not shown. Those outside a spotlight are faint. */
export function lights(stars, state, shown, by, uses, changes, spotlight) {
  const all = new Float32Array(stars.count);
  if (by === "use") {
    const times = Object.entries(uses ?? {});
    const most = Math.log1p(times.reduce((top, [, count]) => Math.max(top, count), 1));
    for (const [number, count] of times)
      all[stars.rowOf(number)] = 0.3 + (0.7 * Math.log1p(count)) / most;
  }
  for (let row = 0; row < stars.count; row++) {
    let light =
      by === "density"
        ? (stars.density[row] / 255) ** 1.6
        : by === "use"
          ? all[row]
          : state.importance[row];
    light = 0.25 + 0.75 * light;
    if (changes) light = changes[row] === SAME ? 0.15 : Math.max(light, 0.6);
    else if (stars.isDimmed(state, row)) light = 0.15;
    if (spotlight) light = spotlight[row] ? Math.max(light, 0.7) : light * 0.45;
    all[row] = shown[row] ? light : -1;
  }
  return all;
}
