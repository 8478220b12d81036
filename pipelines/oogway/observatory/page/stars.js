// The stars, and how they stood at a given minute. A star is known by its row or by its number.

import { unpack } from "./api.js";

export const FACETS = ["kind", "status", "mode", "source"];
export const [SAME, NEW, CHANGED, ENDED] = [0, 1, 2, 3];

const ENDINGS = ["retired", "superseded", "withdrawn"];

export function rowAmong(numbers, number) {
  let [low, high] = [0, numbers.length - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] === number) return middle;
    if (numbers[middle] < number) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

export class Stars {
  constructor({ columns, ...rest }) {
    Object.assign(this, rest, unpack(columns));
    this.count = this.number.length;
    const times = this.born.filter((minute) => minute > this.undated).sort();
    this.times = times.length ? times : Int32Array.of(Date.now() / 60_000);
  }

  rowOf(number) {
    return rowAmong(this.number, Number(number));
  }

  /** Three for each star. The flat map has no depth. */
  places(dimensions) {
    const places = new Float32Array(3 * this.count);
    const first = dimensions === 2 ? 0 : 2;
    for (let row = 0; row < this.count; row++) {
      for (let axis = 0; axis < dimensions; axis++) {
        places[3 * row + axis] = this.place[5 * row + first + axis] * this.step;
      }
    }
    return places;
  }

  /** Each facet as a column of codes, with `importance` and with `version`, which is 0 unborn. */
  at(minute) {
    const [kind, status] = [this.kind.slice(), this.status.slice()];
    const version = new Uint16Array(this.count);
    const importance = new Float32Array(this.count);
    for (let row = 0; row < this.count; row++) version[row] = this.born[row] <= minute;
    for (const [number, since] of Object.entries(this.withdrawn)) {
      if (since <= minute) status[this.rowOf(number)] = this.legend.status.indexOf("withdrawn");
    }
    for (const [number, life] of Object.entries(this.lives)) {
      const [row, lived] = [this.rowOf(number), life.filter(([since]) => since <= minute)];
      if (row < 0 || !lived.length) continue;
      const [, itsKind, itsStatus, itsImportance] = lived.at(-1);
      kind[row] = this.legend.kind.indexOf(itsKind);
      status[row] = this.legend.status.indexOf(itsStatus);
      [importance[row], version[row]] = [itsImportance, lived.length];
    }
    return { minute, kind, status, mode: this.mode, source: this.source, importance, version };
  }

  /** 1 for each that is born and passes the filters, which are given as "kind.user,mode.none". */
  shown(state, hide) {
    const shown = new Uint8Array(this.count);
    for (let row = 0; row < this.count; row++) shown[row] = state.version[row] > 0;
    for (const [facet, name] of hide.split(",").map((filter) => filter.split("."))) {
      const code = FACETS.includes(facet) ? this.legend[facet].indexOf(name) : -1;
      for (let row = 0; code >= 0 && row < this.count; row++) {
        if (state[facet][row] === code) shown[row] = 0;
      }
    }
    return shown;
  }

  /** What became of each between two states. */
  changes(before, after) {
    const hasEnded = (state, row) => ENDINGS.includes(this.legend.status[state.status[row]]);
    return Uint8Array.from(after.version, (version, row) => {
      if (!before.version[row]) return NEW;
      if (hasEnded(after, row) && !hasEnded(before, row)) return ENDED;
      return version === before.version[row] ? SAME : CHANGED;
    });
  }

  isDimmed(state, row) {
    const status = state.status[row];
    return status > 0 && ["replaced", ...ENDINGS].includes(this.legend.status[status]);
  }
}

/** How many of the counted stars have each code. */
export function tally(codes, counted) {
  const counts = new Map();
  codes.forEach((code, row) => counted[row] && counts.set(code, (counts.get(code) ?? 0) + 1));
  return new Map([...counts].sort(([a], [b]) => a - b));
}
