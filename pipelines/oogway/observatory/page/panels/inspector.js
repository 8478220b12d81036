// Tells of the chosen star, region or bridge, and asks whether its shape is real.

import { get } from "../api.js";
import { dated, endOf } from "../days.js";
import { button, byId, counted, el, fill, percent } from "../dom.js";
import { remembered } from "../keeping.js";
import { inWords, stateAt } from "../links.js";
import { meaning } from "../palette.js";
import { choose, set, view } from "../view.js";
import { nameOf } from "./legend.js";
import { tree } from "./tree.js";

const STATES = { fact: "", promoted: "asserted by you", proposed: "only proposed" };
const ROLES = {
  supports: "rests on",
  outdates: "corrects",
  withdraws: "withdraws",
  suggests: "was suggested by",
};
const VERDICTS = { yes: "Yes", partly: "Partly", no: "No" };

const part = (title, ...content) => el("section", el("h3", title), content);

export class Inspector {
  // The trial that the owner asked for, and the choice that it was asked about.
  #asked = null;
  #size = 25;

  constructor(visit, loaders) {
    Object.assign(this, { visit, loaders });
  }

  show(scene) {
    const choice = [view.star, view.region, view.bridge].join();
    if (this.#asked?.choice !== choice) this.#asked = null;
    const asked = this.#asked;
    const tested = scene.load("trial", asked, () => get("trial", asked.about));
    if (!asked && this.hadTrial) this.loaders.trial.onChange();
    this.hadTrial = Boolean(asked);
    Object.assign(this, { scene, choice });
    const { inspected, trial } = this.loaders;
    const star = inspected.value?.number === Number(view.star) ? inspected.value : null;
    const ends =
      view.bridge &&
      scene.load("ends", [scene.pulse.ledger, view.bridge], () =>
        get("words", { star: view.bridge.split(",") }),
      );
    this.#fill(
      choice,
      star,
      ends,
      inspected.error,
      scene.chosen,
      scene.regions,
      view.date,
      asked,
      trial.isFresh && tested,
      trial.isFresh && trial.error,
    );
  }

  #fill = remembered((choice, star, ends, error, chosen, regions, date, asked, tested, refusal) => {
    const panel = byId("inspector");
    const hadFocus = panel.contains(document.activeElement);
    const content = view.star
      ? star
        ? this.#star(star, endOf(date))
        : el("p", error?.message ?? "Looking…")
      : chosen.region
        ? this.#region(chosen.region)
        : chosen.bridge && this.#bridge(chosen.bridge, ends);
    const close = Object.assign(
      button(".close", () => choose(), "×"),
      { ariaLabel: "Close" },
    );
    fill(panel, content && [close, content, asked && result(tested, refusal)]).hidden = !content;
    if (choice !== this.shown) panel.scrollTop = 0;
    else if (asked && asked !== this.scrolledTo) panel.lastElementChild?.scrollIntoView();
    [this.shown, this.scrolledTo] = [choice, tested || refusal ? asked : null];
    if (hadFocus) panel.focus({ preventScroll: true });
  });

  #test(words, about) {
    return button(
      ".test",
      () => {
        this.#asked = { choice: this.choice, about: about(), at: Date.now() };
        this.loaders.trial.onChange();
      },
      words,
    );
  }

  #item(star, text, ...notes) {
    const content = [el("span.brief", text), el("small", notes.filter(Boolean).join(" · "))];
    return el(
      "li",
      star ? button(".item", () => this.visit({ star }), content) : el("div.item", content),
    );
  }

  #star(star, minute) {
    const own = star.versions.filter((version) => version.star === star.number);
    const standing = own.findLast((version) => (version.at ?? -Infinity) <= minute);
    const isEarlier = standing && standing !== own.at(-1);
    const status = (isEarlier && standing.status) || star.status;
    const facts = {
      Status: meaning("status", status).words,
      Confidence:
        star.confidence === undefined
          ? "none: it was said, not reviewed"
          : !isEarlier && percent(star.confidence),
      Importance: star.importance !== undefined && percent(star.importance),
      "True from": star.valid?.[0] && !isEarlier && dated(star.valid[0]),
      "True until": star.valid?.[1] && !isEarlier && dated(star.valid[1]),
      Topics: star.topics?.join(", "),
      Chat: star.chat,
      Model: star.model,
      Mode: star.mode && `${star.mode}, by a model's guess`,
    };
    const edges = star.edges.filter(
      (edge) => stateAt(edge, minute) && stateAt(edge, minute) !== "ended",
    );
    const { stars, chosen, regions, map } = this.scene;
    const region = regions?.find(({ id }) => id === stars.region[chosen.row]);
    const size = Object.assign(el("input"), {
      type: "number",
      min: 5,
      max: 5000,
      value: this.#size,
      ariaLabel: "Stars in the patch",
    });
    size.onchange = () => (this.#size = Math.min(Math.max(Math.round(size.value), 5), 5000));
    return [
      el(
        "h2",
        star.number < 0 ? `Memory #${-star.number} · ` : "Message · ",
        meaning("kind", star.kind).words,
      ),
      isEarlier && el("p.then", "As it stood on the chosen day. It has changed since."),
      !standing && el("p.then", "On the chosen day, this was still to come."),
      el("blockquote", isEarlier ? standing.text : star.text, star.cut && "…"),
      el(
        "p.quiet",
        isEarlier
          ? `It read so from ${dated(standing.at)}.`
          : `${star.provenance}, on ${dated(star.at)}.`,
      ),
      el(
        "dl",
        Object.entries(facts).map(([name, value]) => value && [el("dt", name), el("dd", value)]),
      ),
      star.evidence.length > 0 &&
        part(
          isEarlier ? "Evidence for its latest version" : "Evidence",
          el(
            "ul",
            star.evidence.map((span) =>
              this.#item(
                span.star,
                `“${span.text}”`,
                `It ${ROLES[span.role]} this`,
                dated(span.at),
              ),
            ),
          ),
        ),
      star.versions.length > 1 &&
        part("Versions", tree(star.versions, star.number, standing, this.visit)),
      edges.length > 0 &&
        part(
          "Links",
          el(
            "ul",
            edges.map((edge) => {
              const [state, relation] = [stateAt(edge, minute), inWords(edge.relation)];
              return this.#item(
                edge.star,
                edge.text,
                edge.outward ? `this → ${relation} → that` : `that → ${relation} → this`,
                STATES[state] ?? state,
                edge.idea,
              );
            }),
          ),
        ),
      part(
        "True neighbours",
        el(
          "p.quiet",
          star.neighbours.length
            ? "The nearest today in the original space, whatever the map shows."
            : "They will be known when the map has been drawn.",
        ),
        el(
          "ul",
          star.neighbours.map(({ star: number, text, cosine }) =>
            this.#item(number, text, `cosine ${cosine.toFixed(3)}`),
          ),
        ),
      ),
      chosen.row >= 0 &&
        part(
          "Is that shape real?",
          region &&
            el(
              "p",
              this.#test(`Test its region, “${nameOf(regions, region.id)}”`, () => ({
                star: star.number,
              })),
            ),
          view.map !== "force" &&
            el(
              "p",
              this.#test("Test the patch around it", () => ({
                star: star.number,
                size: this.#size,
                map,
              })),
              " of ",
              size,
              " stars",
            ),
        ),
    ];
  }

  #region({ star, words, rows }) {
    const { stars } = this.scene;
    const times = Int32Array.from(rows, (row) => stars.born[row])
      .filter((minute) => minute > stars.undated)
      .sort();
    return [
      el("h2", "Region"),
      el("blockquote", words.join(" · ") || "Unnamed"),
      el(
        "p.quiet",
        counted(rows.length, "star"),
        times.length > 0 && `, from ${dated(times[0])} to ${dated(times.at(-1))}`,
        ". It is named from the words that it uses more than other regions do.",
      ),
      el(
        "p.drawn",
        button("", () => set({ list: view.list ? "" : "on" }), "List its stars"),
      ),
      part(
        "Is that shape real?",
        this.#test("Test this island", () => ({ star })),
      ),
    ];
  }

  #bridge(link, ends) {
    const { stars, regions } = this.scene;
    const [from, to] = [link.from, link.to].map((row) => nameOf(regions, stars.region[row]));
    return [
      el("h2", "Bridge"),
      el("blockquote", `${from} → ${to}`),
      el(
        "p.quiet",
        `“${inWords(link.relation)}”, ${STATES[link.state] || "read off the record"}, with a confidence of ${percent(link.confidence)}.`,
      ),
      link.idea && el("p", link.idea),
      el(
        "ul",
        [link.source, link.target].map((end, at) =>
          this.#item(end, ends?.[end] ?? "…", at ? "to" : "from"),
        ),
      ),
      part(
        "Is that shape real?",
        this.#test("Test this bridge", () => ({ star: link.source, to: link.target })),
      ),
    ];
  }
}

function result(tested, refusal) {
  const content = tested
    ? [
        el(
          "ol",
          tested.tests.map(({ question, verdict, told }) =>
            el(
              "li",
              el("span", question),
              el(`b.${verdict}`, VERDICTS[verdict]),
              el("small", told),
            ),
          ),
        ),
        el(`p.conclusion.${tested.outcome}`, tested.conclusion),
        el(
          "p.quiet",
          `${counted(tested.stars.length, "star")} were tested, as they are today. A figure says how much of a member's company are members too: 0 is chance, 1 a perfect island, and 0.5 passes.`,
        ),
      ]
    : el("p", refusal?.message ?? "Testing. This takes some seconds…");
  return Object.assign(el("div.trial", content), { role: "status" });
}
