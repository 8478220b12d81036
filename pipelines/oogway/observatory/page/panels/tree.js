// Draws versions as a branching tree: a row for each, and a lane for each branch.

import { dated } from "../days.js";
import { button, el } from "../dom.js";

const [LANE, ROW] = [16, 76];

function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** A version goes on in its parent's lane, unless it was abandoned or another has taken that. */
function lanesOf(versions) {
  const [lanes, ends] = [new Map(), []];
  versions.forEach((version, row) => {
    const parent = versions.findIndex(({ id }) => id === version.parent);
    const heirs = versions.filter((other) => other.parent === version.parent);
    const isHeir = parent >= 0 && version === (heirs.find((other) => !other.abandoned) ?? heirs[0]);
    const free = ends.findIndex((end) => end < (parent < 0 ? row : parent));
    const lane = isHeir ? lanes.get(version.parent) : free < 0 ? ends.length : free;
    lanes.set(version.id, lane);
    ends[lane] = Math.max(
      row,
      versions.findLastIndex(({ parent: its }) => its === version.id),
    );
  });
  return lanes;
}

export function tree(versions, own, standing, visit) {
  const lanes = lanesOf(versions);
  const spots = new Map(
    versions.map(({ id }, row) => [id, [LANE * lanes.get(id) + 6, ROW * row + 11]]),
  );
  const width = LANE * Math.max(...lanes.values()) + 18;
  const drawing = svg("svg", { width, height: ROW * versions.length, "aria-hidden": true });
  const branch = (from, to, kind) => {
    const [[x, y], [toX, toY]] = [spots.get(from), spots.get(to)];
    const bend = Math.sign(toY - y) * 36;
    const d = `M${x} ${y}C${x} ${y + bend / 2} ${toX} ${y + bend / 2} ${toX} ${y + bend}V${toY}`;
    drawing.prepend(svg("path", { d, class: kind }));
  };
  for (const version of versions) {
    const [kind, [cx, cy]] = [version.abandoned ? "abandoned" : "", spots.get(version.id)];
    if (version.parent) branch(version.parent, version.id, kind);
    if (version.joins) branch(version.id, version.joins, "joins");
    drawing.append(
      svg("circle", { cx, cy, r: 4, class: version === standing ? "standing" : kind }),
    );
  }
  const rows = versions.map((version) => {
    const fate = version.abandoned && (version.status ? "undone" : "left behind");
    const said = [
      el("small", [dated(version.at), version.change, fate].filter(Boolean).join(" · ")),
      el("span.brief", version.text),
      el("small.brief", version.reason),
    ];
    const row = el(
      "li",
      version.star === own ? said : button(".item", () => visit({ star: version.star }), said),
    );
    row.style.height = `${ROW}px`;
    row.classList.toggle("abandoned", version.abandoned);
    return Object.assign(row, { title: [version.text, version.reason].filter(Boolean).join("\n") });
  });
  return el("div.tree", drawing, el("ol", rows));
}
