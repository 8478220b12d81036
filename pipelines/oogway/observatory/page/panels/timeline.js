// The slider, the replay, and the comparison of two dates.

import { dayOf, dayOfIso, isoOf, today } from "../days.js";
import { byId, counted, fill } from "../dom.js";
import { remembered } from "../keeping.js";
import { CHANGED, ENDED, NEW, tally } from "../stars.js";
import { set, view } from "../view.js";

const BARS = 200;
const [REPLAY_STEPS, STEP_MS] = [240, 90];

export class Timeline {
  first = today();
  last = today();
  #replay = 0;

  constructor() {
    byId("slider").oninput = ({ target }) => this.#go(target.valueAsNumber);
    byId("day").onchange = ({ target }) => set({ date: target.value });
    byId("since-slider").oninput = ({ target }) =>
      set({ since: isoOf(Math.min(target.valueAsNumber, this.day)) });
    byId("since-day").onchange = ({ target }) => target.value && set({ since: target.value });
    byId("now").onclick = () => this.#go(this.last);
    byId("play").onclick = () => this.playOrPause();
    byId("compare").onclick = () =>
      set({ since: view.since ? "" : isoOf(Math.floor((this.first + this.day) / 2)) });
  }

  get day() {
    return view.date ? dayOfIso(view.date) : this.last;
  }

  step(days) {
    this.#go(Math.max(this.day + days, this.first));
  }

  playOrPause() {
    if (this.#replay) return this.#pause();
    const stride = Math.ceil((this.last - this.first) / REPLAY_STEPS) || 1;
    if (!view.date) set({ date: isoOf(this.first) });
    this.#replay = setInterval(
      () =>
        this.day + stride < this.last
          ? set({ date: isoOf(this.day + stride) })
          : this.#go(this.last),
      STEP_MS,
    );
    Object.assign(byId("play"), { textContent: "❚❚", ariaLabel: "Pause" });
  }

  show({ stars, shown, changes }) {
    this.#span(stars, today());
    for (const [slider, field, day] of [
      ["slider", "day", this.day],
      ["since-slider", "since-day", dayOfIso(view.since) || this.first],
    ]) {
      Object.assign(byId(slider), {
        min: this.first,
        max: this.last,
        value: day,
        ariaValueText: isoOf(day),
      });
      // A date that is being typed is left alone.
      if (document.activeElement !== byId(field)) byId(field).value = isoOf(day);
    }
    byId("since-slider").hidden = byId("since-day").hidden = !view.since;
    byId("compare").ariaPressed = Boolean(view.since);
    byId("now").ariaPressed = !view.date;
    this.#summary(changes, shown, dayOfIso(view.since) > this.day);
  }

  #go(day) {
    this.#pause();
    set({ date: day >= this.last ? "" : isoOf(day) });
  }

  #pause() {
    clearInterval(this.#replay);
    this.#replay = 0;
    Object.assign(byId("play"), { textContent: "▶", ariaLabel: "Replay" });
  }

  /** It starts on the day before the first star, so that the sky can be seen to begin. */
  #span = remembered((stars, now) => {
    const times = stars?.times ?? [];
    [this.first, this.last] = stars
      ? [dayOf(times[0]) - 1, Math.max(dayOf(times.at(-1)), now)]
      : [now, now];
    const counts = new Array(BARS).fill(0);
    for (const minute of times) {
      const along = (minute / 1440 - this.first) / (this.last + 1 - this.first);
      counts[Math.min(Math.max(Math.floor(along * BARS), 0), BARS - 1)]++;
    }
    const most = Math.max(...counts, 1);
    const bars = counts.map((count, at) => `M${at} 1v${-Math.sqrt(count / most)}h0.55V1z`);
    byId("history").firstElementChild.setAttribute("d", bars.join(""));
  });

  #summary = remembered((changes, shown, isBackwards) => {
    const counts = changes && tally(changes, shown);
    const told =
      counts &&
      `${counted(counts.get(NEW) ?? 0, "new star")}, ${counts.get(CHANGED) ?? 0} changed, ${counts.get(ENDED) ?? 0} ended`;
    fill(
      byId("change"),
      isBackwards ? "The first date lies after the second. Move one of them." : told,
    );
  });
}
