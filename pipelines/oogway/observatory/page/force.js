// The force layout. It starts from the map, and from then on only links count.

import { graphAt, withThings } from "./links.js";

const NEAR = 10;
const MEASURED = 200;
const [TICKS, TICKING_MS] = [160, 25];

/** It is worked out for the whole graph of today, so that stars keep their places over time. */
export class ForceLayout {
  constructor(stars, graph, dimensions, onTick) {
    const whole = graphAt(graph, stars, new Uint8Array(stars.count).fill(1), Infinity);
    const start = withThings(stars.places(dimensions), whole);
    const rows = new Set(whole.links.flatMap(({ from, to }) => [from, to]));
    const nodes = [...rows].map((row) => {
      const [x, y, z] = start.subarray(3 * row).slice(0, 3);
      return { row, x, y, z };
    });
    const links = whole.links.map(({ from, to }) => ({ source: from, target: to }));
    this.linked = Uint8Array.from(stars.number, (_, row) => rows.has(row));
    this.places = start.slice(0, 3 * stars.count);
    this.simulation = d3
      .forceSimulation(nodes, dimensions)
      .alphaDecay(1 - 0.001 ** (1 / TICKS))
      .force(
        "link",
        d3
          .forceLink(links)
          .id((node) => node.row)
          .distance(4),
      )
      .force("charge", d3.forceManyBody().strength(-2.5))
      .force("x", d3.forceX().strength(0.07))
      .force("y", d3.forceY().strength(0.07))
      .force("z", d3.forceZ().strength(0.07))
      .on("tick", () => {
        // With one tick for each frame, a slow screen would take long to settle.
        const until = performance.now() + TICKING_MS;
        for (let n = 0; n < 3 && performance.now() < until; n++) this.simulation.tick();
        this.places = this.places.slice();
        for (const { row, x, y, z } of nodes) {
          if (row < stars.count) this.places.set([x, y, dimensions === 3 ? z : 0], 3 * row);
        }
        onTick();
      })
      .on("end", () => {
        this.kept = kept(
          nodes.filter(({ row }) => row < stars.count),
          stars,
          graph.near,
        );
        this.isSettled = true;
        onTick();
      });
  }

  stop() {
    this.simulation.stop();
  }
}

/** As for the maps: the share of stars' true nearest that are among their nearest here. */
function kept(nodes, stars, near) {
  let [held, all] = [0, 0];
  for (let at = 0; at < nodes.length; at += Math.ceil(nodes.length / MEASURED)) {
    const { x, y, z, row } = nodes[at];
    const nearest = nodes
      .map((other) => [Math.hypot(other.x - x, other.y - y, other.z - z), stars.number[other.row]])
      .sort(([a], [b]) => a - b)
      .slice(1, NEAR + 1);
    const truly = near[stars.number[row]] ?? [];
    held += nearest.filter(([, number]) => truly.includes(number)).length;
    all += truly.length;
  }
  return all ? held / all : null;
}
