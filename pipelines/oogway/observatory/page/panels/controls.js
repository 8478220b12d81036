// The switches, the search and the filters.

import { button, byId, counted, el, fill, swatch } from "../dom.js";
import { remembered } from "../keeping.js";
import { meaning } from "../palette.js";
import { FACETS, tally } from "../stars.js";
import { address, set, toggle, view } from "../view.js";

const all = (selector) => [...document.querySelectorAll(selector)];

export class Controls {
  // Which match is being looked at. Null until a new search has been answered.
  #at = 0;

  constructor(visit) {
    this.visit = visit;
    for (const control of all("[data-set]")) {
      const value = () => (control.type === "checkbox" && !control.checked ? "" : control.value);
      control[control.type === "submit" ? "onclick" : "onchange"] = () =>
        set({ [control.dataset.set]: value() });
    }
    for (const control of all("[data-toggle]"))
      control.onclick = () => toggle(control.dataset.toggle);
    byId("help").onclick = () => byId("keys").showModal();
    byId("share").onclick = () => share(byId("share"));
    byId("query").oninput = ({ target }) => target.value || set({ query: "" });
    byId("search").onsubmit = (event) => {
      event.preventDefault();
      const query = byId("query").value.trim();
      if (query === view.query) return this.#step(1);
      [this.#at, this.stale] = [null, this.scene.found];
      set({ query });
    };
  }

  show(scene) {
    this.scene = scene;
    for (const control of all("[data-set]")) {
      const value = view[control.dataset.set];
      if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control.type === "submit") control.ariaPressed = control.value === value;
      else control.value = value;
    }
    // The force layout is nothing without its links.
    const graph = document.querySelector("[data-set=graph]");
    graph.disabled = view.map === "force";
    graph.checked ||= graph.disabled;
    for (const control of all("[data-toggle]"))
      control.ariaPressed = Boolean(view[control.dataset.toggle]);
    document.body.classList.toggle("bare", Boolean(view.bare));
    if (this.#at === null && scene.found && scene.found !== this.stale) {
      this.#at = 0;
      this.#step(0);
    }
    this.#query(view.query);
    this.#count(scene.stars, scene.shown);
    this.#found(scene.found, scene.matches, this.#at);
    this.#filters(scene.stars);
    for (const box of all("#filters input")) box.checked = !view.hide.split(",").includes(box.name);
    byId("filters").classList.toggle("filtering", Boolean(view.hide));
  }

  #step(by) {
    const { matches, stars } = this.scene;
    if (!matches?.length) return;
    this.#at = (this.#at + by + matches.length) % matches.length;
    this.visit({ star: stars.number[matches[this.#at]] });
  }

  #query = remembered((query) => (byId("query").value = query));

  #count = remembered((stars, shown) => {
    const numbers = stars?.number.filter((_, row) => shown[row]) ?? [];
    const memories = numbers.filter((number) => number < 0).length;
    const counts = [
      counted(numbers.length - memories, "message"),
      counted(memories, "memory", "memories"),
    ];
    fill(byId("count"), stars && counts.join(" · "));
  });

  #found = remembered((found, matches, at) => {
    if (!found) return fill(byId("found"));
    const unseen = found.stars.length - matches.length;
    const place = `${Math.min(at + 1, matches.length)} of ${matches.length}${found.stars.length >= found.most ? "+" : ""}`;
    return fill(
      byId("found"),
      el(
        "span",
        matches.length ? place : "No star in view has all those words.",
        unseen > 0 && ` (${unseen} more out of view)`,
      ),
      matches.length > 1 && [
        button("", () => this.#step(-1), "Previous"),
        button("", () => this.#step(1), "Next"),
      ],
    );
  });

  #filters = remembered((stars) => {
    const state = stars?.at(Infinity);
    const past = Object.values(stars?.lives ?? {}).flat(2);
    const groups = (stars ? FACETS : []).map((facet) => {
      const present = tally(state[facet], state.version);
      const names = stars.legend[facet].filter(
        (name, code) => present.has(code) || past.includes(name),
      );
      return el(
        "fieldset",
        el("legend", facet),
        names.map((name) => filter(facet, name)),
      );
    });
    fill(
      byId("filters").lastElementChild,
      groups,
      button("", () => set({ hide: "" }), "Show all"),
    );
  });
}

function filter(facet, name) {
  const box = Object.assign(el("input"), { type: "checkbox", name: `${facet}.${name}` });
  box.onchange = () => {
    const others = view.hide.split(",").filter((hidden) => hidden && hidden !== box.name);
    set({ hide: (box.checked ? others : [...others, box.name]).join() });
  };
  const { colour, words } = meaning(facet, name);
  return el("label", box, swatch(colour), words);
}

async function share(control) {
  try {
    await navigator.clipboard.writeText(address());
    control.textContent = "Copied";
    setTimeout(() => (control.textContent = "Copy link"), 1500);
  } catch {
    // A browser keeps its clipboard from a page that is neither local nor https.
    prompt("The link to this view:", address());
  }
}
