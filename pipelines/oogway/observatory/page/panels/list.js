// The stars as a plain list, which needs no WebGL. It follows the date, the filters and the search.

import { get } from "../api.js";
import { dated } from "../days.js";
import { button, byId, counted, el, fill } from "../dom.js";
import { remembered } from "../keeping.js";
import { CHANGES, meaning } from "../palette.js";
import { SAME } from "../stars.js";
import { choose, view } from "../view.js";

const PAGE = 50;

export class List {
  #page = 0;

  constructor(visit, loaders) {
    Object.assign(this, { visit, words: loaders.words });
  }

  show(scene) {
    const { stars, state, shown, changes, matches, regions, chosen } = scene;
    const isUndrawn = document.body.classList.contains("undrawn");
    byId("list").hidden = !stars || !(view.list || isUndrawn);
    if (byId("list").hidden) {
      this.words.forget();
      return this.#fill(null);
    }
    this.#restart(view.query, view.region, view.hide, view.date, view.since);
    const rows = this.#rows(stars, shown, changes, chosen.region?.rows, matches);
    this.#page = Math.max(Math.min(this.#page, Math.ceil(rows.length / PAGE) - 1), 0);
    const star = rows
      .slice(PAGE * this.#page, PAGE * (this.#page + 1))
      .map((row) => stars.number[row]);
    const words = scene.load(
      "words",
      star.length && [scene.pulse.chart, scene.pulse.ledger, star],
      () => get("words", { star }),
    );
    return this.#fill(stars, state, changes, regions, rows, this.#page, words, isUndrawn);
  }

  #restart = remembered(() => (this.#page = 0));

  #rows = remembered((stars, shown, changes, members, matches) => {
    const newestFirst = (rows) => rows.toSorted((a, b) => stars.born[b] - stars.born[a] || b - a);
    const rows = members ? newestFirst(members) : (matches ?? newestFirst([...shown.keys()]));
    return rows.filter((row) => shown[row] && changes?.[row] !== SAME);
  });

  #turn(by) {
    this.#page += by;
    this.words.onChange();
    byId("list").scrollTop = 0;
  }

  #fill = remembered((stars, state, changes, regions, rows, page, words, isUndrawn) => {
    if (!stars) return fill(byId("list"));
    const item = (row) => {
      const [number, born] = [stars.number[row], stars.born[row]];
      const facts = [
        dated(born > stars.undated ? born : null),
        ...["kind", "status"].map(
          (facet) => meaning(facet, stars.legend[facet][state[facet][row]]).words,
        ),
        changes && CHANGES[changes[row]][1],
      ];
      const text = el("span", words?.[number] ?? "…");
      return el(
        "li",
        button(
          ".item",
          () => this.visit({ star: number }),
          text,
          el("small", facts.filter(Boolean).join(" · ")),
        ),
      );
    };
    const named = regions.filter((region) => region.words.length && region.rows.length);
    return fill(
      byId("list"),
      isUndrawn && el("p.quiet", "This browser has no WebGL, so the sky is shown as a list."),
      el("h2", counted(rows.length, "star")),
      el(
        "div.chips",
        named.map(({ star, words }) =>
          button("", () => choose({ region: star }), words.slice(0, 2).join(" · ")),
        ),
      ),
      el("ol", rows.slice(PAGE * page, PAGE * (page + 1)).map(item)),
      el(
        "div.row",
        page > 0 && button("", () => this.#turn(-1), "Previous page"),
        PAGE * (page + 1) < rows.length && button("", () => this.#turn(1), "Next page"),
      ),
    );
  });
}
