// Says what colour, brightness and the layers mean, and how far the map can be trusted.

import { dated } from "../days.js";
import { button, byId, counted, el, fill, percent, swatch } from "../dom.js";
import { remembered } from "../keeping.js";
import { STYLES, inWords } from "../links.js";
import { AGES, CHANGES, LIGHTS, meaning } from "../palette.js";
import { tally } from "../stars.js";
import { set, view } from "../view.js";

const MOST_BRIDGES = 100;
const STYLE_WORDS = {
  promoted: "asserted by you",
  bridge: "bridge between regions",
  proposed: "proposed, not reviewed",
  fact: "read off the record",
};

const entry = (mark, words, count) =>
  el("li", mark, el("span", words), el("small", count.toLocaleString("en")));

export function nameOf(regions, id) {
  return regions.find((region) => region.id === id)?.words[0] ?? "unnamed";
}

export class Legend {
  constructor(visit) {
    this.visit = visit;
  }

  show(scene) {
    const { stars, state, shown } = scene;
    this.#colour(stars, state, shown, view.colour, scene.changes);
    this.#graph(stars, scene.graph, scene.regions);
    this.#activity(scene.activity, scene.answer);
    this.#fidelity(stars, scene.map, scene.force, scene.force?.kept);
    byId("light-key").textContent = LIGHTS[view.light];
    fill(
      byId("vector-key"),
      scene.tendrils &&
        el(
          "p",
          swatch("#54d9cc", "line"),
          "To each star's three nearest in the original space. Likeness asserts nothing.",
        ),
    );
  }

  #colour = remembered((stars, state, shown, by, changes) => {
    const listed = (codes, about) =>
      el(
        "ul",
        [...tally(codes, shown)].map(([code, count]) =>
          entry(swatch(about(code)[0]), about(code)[1], count),
        ),
      );
    const key = byId("colour-key");
    if (!stars) return fill(key);
    if (changes)
      return fill(
        key,
        el("p", "While two dates are compared:"),
        listed(changes, (code) => CHANGES[code]),
      );
    if (by === "region")
      return fill(key, el("p", "An island of this map has one colour. Grey stars lie in none."));
    if (by === "age") {
      const ramp = el("div.ramp");
      ramp.style.background = `linear-gradient(90deg, ${AGES})`;
      return fill(
        key,
        ramp,
        el("div.ends", el("small", dated(stars.times[0])), el("small", dated(stars.times.at(-1)))),
      );
    }
    const caution = by === "mode" && el("p", "A model's guess at each message.");
    return fill(
      key,
      caution,
      listed(state[by], (code) => Object.values(meaning(by, stars.legend[by][code]))),
    );
  });

  #graph = remembered((stars, graph, regions) => {
    if (!graph) return fill(byId("graph-key"));
    const bridges = graph.links.filter((link) => link.isBridge);
    const proposed = bridges.filter((link) => link.state === "proposed").length;
    const listed = el(
      "details",
      el("summary", counted(bridges.length, "bridge"), proposed > 0 && `, ${proposed} proposed`),
      bridges.slice(0, MOST_BRIDGES).map((link) => {
        const [from, to] = [link.from, link.to].map((row) => nameOf(regions, stars.region[row]));
        const how = `${inWords(link.relation)}${link.state === "proposed" ? "?" : ""}`;
        return button(
          ".item",
          () => this.visit({ bridge: `${link.source},${link.target}` }),
          `${from} → ${to} `,
          el("small", how),
        );
      }),
    );
    listed.open = byId("graph-key").querySelector("details")?.open;
    const styles = Object.entries(STYLE_WORDS).map(([style, words]) => {
      const mark = swatch(STYLES[style].colour, STYLES[style].dashed ? "dashes" : "line");
      return entry(mark, words, graph.links.filter((link) => link.style === style).length);
    });
    const things =
      graph.things.length > 0 && entry(el("i.diamond"), "a named thing", graph.things.length);
    return fill(byId("graph-key"), el("ul", styles, things), bridges.length > 0 && listed);
  });

  #activity = remembered((activity, chosen) => {
    const answers = activity?.answers.map((answer) => {
      const counts = `${dated(answer.at)} · given ${answer.given.length}, cited ${answer.cited.length}`;
      const item = button(
        ".item",
        () => set({ answer: answer.id }),
        el("span.brief", answer.question || "(words not kept)"),
        el("small", counts),
      );
      return Object.assign(item, { ariaPressed: answer === chosen });
    });
    const words = answers?.length
      ? "A wider amber ring was recalled more often. White rings were given to this answer, and a doubled one was cited."
      : "No answer has recalled anything yet.";
    fill(byId("activity-key"), activity && [el("p", words), el("div.answers", answers)]);
  });

  #fidelity = remembered((stars, map, force, keptByForce) => {
    const line = byId("fidelity");
    const keeps = (share) => [
      "keeps ",
      el("b", percent(share)),
      " of each star's 10 true nearest as its nearest",
    ];
    if (!stars) return fill(line);
    if (force) {
      const figure =
        keptByForce === undefined
          ? "is settling"
          : keptByForce === null
            ? "has no linked star to place"
            : keeps(keptByForce);
      return fill(line, "This layout follows links and not meaning. It ", figure, ".");
    }
    const figures = stars.fidelity[map];
    if (!figures) return fill(line, "There are too few stars to say how true this map is.");
    const hasOutgrown = stars.count > Math.max(2 * stars.founders, 100);
    return fill(
      line,
      [
        "This map ",
        keeps(figures.kept),
        ", and ",
        el("b", percent(figures.nearby)),
        ` within its nearest ${figures.reach.toLocaleString("en")}. `,
      ],
      map.startsWith("tsne") && !stars.sketch && "The gaps between regions mean little. ",
      hasOutgrown &&
        "It has outgrown its first drawing: `oogway observatory --redraw` may sharpen it.",
    );
  });
}
