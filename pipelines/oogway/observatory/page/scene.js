// Works out what is to be shown, from the view and from what the service has sent so far.

import { get, unpack } from "./api.js";
import { endOf } from "./days.js";
import { ForceLayout } from "./force.js";
import { Loader, remembered } from "./keeping.js";
import { graphAt } from "./links.js";
import { Stars } from "./stars.js";
import { view } from "./view.js";

const LOADED = [
  "stars",
  "names",
  "graph",
  "tendrils",
  "activity",
  "found",
  "inspected",
  "words",
  "ends",
  "trial",
];

export class Composer {
  constructor(onChange) {
    this.onChange = onChange;
    this.loaders = Object.fromEntries(LOADED.map((name) => [name, new Loader(onChange)]));
  }

  compose(pulse) {
    const load = (name, key, fetch) => this.loaders[name].want(key && [pulse.erasure, key], fetch);
    // After an erasure nothing may linger, not even until the new answer comes.
    this.#forgetAll(pulse.erasure);
    const held = [pulse.chart, pulse.ledger];
    const projection = view.map === "pca" ? "pca" : "tsne";
    const loaded = load("stars", pulse.chart && [held, projection], async () =>
      Object.assign(new Stars(await get("sky", { projection })), { projection }),
    );
    const inspected = load("inspected", view.star && [held, view.star], () =>
      get("star", { number: view.star }),
    );
    const stars = loaded?.count ? loaded : null;
    if (!stars) return { pulse, load, inspected, chosen: {} };

    const minute = endOf(view.date);
    const until = view.date ? minute : null;
    const needsGraph = view.graph || view.map === "force" || view.bridge;
    const names = load("names", [pulse.chart], () => get("regions"));
    const links = load("graph", needsGraph && held, () => get("graph"));
    const tendrils = load("tendrils", view.vector && held, async () =>
      unpack((await get("tendrils")).columns),
    );
    const activity = load(
      "activity",
      (view.activity || view.light === "use") && [held, pulse.activity, until],
      () => get("activity", { until }),
    );
    const found = load("found", view.query && [held, view.query], () =>
      get("search", { query: view.query }),
    );

    const dimensions = Number(view.dimensions);
    const force = this.#force(view.map === "force" && links, stars, dimensions);
    const state = this.#state(stars, minute);
    const shown = this.#shown(stars, state, view.hide, force);
    const graph = this.#graph(links, stars, shown, minute);
    const regions = this.#regions(stars, names, shown);
    const chosen = this.#chosen(stars, regions, graph, view.star, view.region, view.bridge);
    const matches = this.#matches(stars, shown, found);
    const tested = this.loaders.trial.value;
    const answers = view.activity ? (activity?.answers ?? []) : [];
    return {
      ...{
        pulse,
        load,
        stars,
        state,
        shown,
        graph,
        regions,
        chosen,
        force,
        tendrils,
        inspected,
        found,
        matches,
      },
      map: `${stars.projection}${dimensions}`,
      layout: [stars.projection, dimensions, stars.sketch, Boolean(force), force?.isSettled].join(),
      places: force?.places ?? this.#places(stars, dimensions),
      changes: this.#changes(stars, state, view.since),
      uses: activity?.uses,
      activity: view.activity ? activity : null,
      answer: answers.find(({ id }) => id === view.answer) ?? answers[0],
      spotlight: this.#spotlight(stars, tested, chosen.region?.rows ?? matches),
    };
  }

  #forgetAll = remembered(() => Object.values(this.loaders).forEach((loader) => loader.forget()));
  #state = remembered((stars, minute) => stars.at(minute));
  #places = remembered((stars, dimensions) => stars.places(dimensions));
  #graph = remembered((links, ...rest) => links && graphAt(links, ...rest));
  #changes = remembered((stars, state, since) =>
    since ? stars.changes(stars.at(endOf(since)), state) : null,
  );
  #matches = remembered((stars, shown, found) =>
    found?.stars.map((n) => stars.rowOf(n)).filter((row) => shown[row]),
  );

  #force = remembered((links, stars, dimensions) => {
    this.running?.stop();
    return (this.running = links ? new ForceLayout(stars, links, dimensions, this.onChange) : null);
  });

  #shown = remembered((stars, state, hide, force) => {
    const shown = stars.shown(state, hide);
    return force ? shown.map((is, row) => is && force.linked[row]) : shown;
  });

  #regions = remembered((stars, names, shown) => {
    const regions = new Map();
    for (const { star, words } of names?.regions ?? []) {
      const id = stars.region[stars.rowOf(star)];
      if (id >= 0) regions.set(id, { id, star, words, rows: [] });
    }
    stars.region.forEach((id, row) => shown[row] && regions.get(id)?.rows.push(row));
    return [...regions.values()];
  });

  #chosen = remembered((stars, regions, graph, star, region, bridge) => ({
    row: star ? stars.rowOf(star) : -1,
    region: region ? regions.find(({ id }) => id === stars.region[stars.rowOf(region)]) : null,
    bridge: graph?.links.find(
      (link) => link.isBridge && `${link.source},${link.target}` === bridge,
    ),
  }));

  #spotlight = remembered((stars, tested, rows) => {
    const lit = tested?.stars.map((number) => stars.rowOf(number)) ?? rows;
    if (!lit?.length) return null;
    const spotlight = new Uint8Array(stars.count);
    for (const row of lit) spotlight[row] = 1;
    return spotlight;
  });
}
