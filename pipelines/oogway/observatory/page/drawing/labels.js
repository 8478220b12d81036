// Words on the sky: the names of regions, of things and of links. None covers another.

import { button, byId, el, fill } from "../dom.js";
import { inWords } from "../links.js";
import { choose } from "../view.js";
import { BOW } from "./materials.js";

const MOST_NAMED_LINKS = 150;
// In pixels. A shorter link has no room for its name, unless it is chosen.
const ROOMY = 110;

function middleOf(a, b) {
  return { x: (a.x + b.x) / 2 + (b.y - a.y) * BOW, y: (a.y + b.y) / 2 - (b.x - a.x) * BOW };
}

export class Labels {
  #all = [];

  /** In the order of their right to the room. */
  set(stars, regions, graph, chosen) {
    const ofLink = (link, room) => {
      const words =
        link.state === "proposed" ? `${inWords(link.relation)}?` : inWords(link.relation);
      const bridge = `${link.source},${link.target}`;
      const element = link.isBridge
        ? Object.assign(
            button(`.relation.${link.style}`, () => choose({ bridge }), words),
            { tabIndex: -1 },
          )
        : el(`span.relation.${link.style}`, words);
      return { element, link, room };
    };
    const links = graph?.links ?? [];
    const own = links.filter(
      (link) => link === chosen.bridge || [link.from, link.to].includes(chosen.row),
    );
    const others = links.filter((link) => link.style !== "fact" && !own.includes(link));
    this.#all = [
      ...own.slice(0, MOST_NAMED_LINKS).map((link) => ofLink(link, 40)),
      ...regions
        .filter(({ words, rows }) => words.length && rows.length >= 3)
        .map(({ star, words, rows }) => ({
          element: button(
            ".region",
            () => choose({ region: star }),
            el("b", words[0]),
            el("small", words.slice(1).join(" · ")),
          ),
          rows: rows.filter((_, at) => at % Math.ceil(rows.length / 60) === 0),
        })),
      ...(graph?.things ?? []).map((name, at) => ({
        element: el("span.thing", name),
        rows: [stars.count + at],
      })),
      ...others.slice(0, MOST_NAMED_LINKS).map((link) => ofLink(link, ROOMY)),
    ];
    fill(
      byId("labels"),
      this.#all.map(({ element }) => element),
    );
  }

  place(telescope, places) {
    const [taken, { free }] = [[], telescope];
    for (const label of this.#all)
      label.size ??= [label.element.offsetWidth, label.element.offsetHeight];
    for (const label of this.#all) {
      const [width, height] = label.size;
      const fits = ({ x, y }) =>
        x - width / 2 > free.x &&
        x + width / 2 < free.right &&
        y > height / 2 &&
        y < free.bottom &&
        taken.every(
          (t) =>
            Math.abs(t.x - x) > (t.width + width) / 2 ||
            Math.abs(t.y - y) > (t.height + height) / 2,
        );
      const at = spotsOf(label, height, (row) => telescope.onScreen(places, row)).find(fits);
      label.element.style.visibility = at ? "" : "hidden";
      if (!at) continue;
      taken.push({ ...at, width: width + 4, height });
      label.element.style.translate = `${Math.round(at.x - width / 2)}px ${Math.round(at.y - height / 2)}px`;
    }
  }
}

/** A name stands just below its stars or else just above, and so hides none of them. */
function spotsOf({ link, rows, room }, height, onScreen) {
  if (link) {
    const [a, b] = [onScreen(link.from), onScreen(link.to)];
    return a && b && Math.hypot(a.x - b.x, a.y - b.y) > room ? [middleOf(a, b)] : [];
  }
  const points = rows.map(onScreen).filter(Boolean);
  if (!points.length) return [];
  const [xs, ys] = ["x", "y"].map((axis) =>
    points.map((point) => point[axis]).sort((a, b) => a - b),
  );
  const [x, edge, gap] = [xs[xs.length >> 1], Math.floor(ys.length / 16), height / 2 + 4];
  return [
    { x, y: ys.at(-1 - edge) + gap },
    { x, y: ys[edge] - gap },
  ];
}
