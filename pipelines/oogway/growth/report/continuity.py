"""The section on continuity gain: how much better the probes are answered with memory on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from statistics import fmean

from oogway.growth.probes import sets
from oogway.growth.probes import tables as probes_tables
from oogway.growth.probes.definitions import (
    ABILITIES,
    CONDITIONS,
    GRADES,
    Ability,
    Condition,
    ProbeSet,
    Run,
)
from oogway.growth.report import parts
from oogway.growth.report.parts import NONE, Estimate, Plot, ReportTable, Section, estimate
from oogway.language.text import counted, one_line
from oogway.store.database import Connection

_TITLE = "Continuity gain"
_MEANING = (
    "Each probe's score with memory on, less its score with memory off, in points out of 100, "
    "with a 95% interval. Retrieval is how much of the evidence reached the prompt. Provenance is "
    "how much of what the answer cited is that evidence."
)
_RETRIEVAL, _PROVENANCE, _OWNER, _MODEL = "Retrieval", "Provenance", "Your scores", "Model's scores"

# From 0 to 1, by probe and condition.
Values = dict[tuple[str, Condition], float]


@dataclass(frozen=True)
class MeasuredRun:
    """A finished run, with the values of each measure."""

    run: Run
    set_number: int
    asked: ProbeSet
    measures: dict[str, Values]
    # The model that last scored this run.
    judge: str | None

    def gain(self, measure: str, ability: Ability | None = None) -> Estimate | None:
        """The mean gain. A probe's pairs with reference and without count as one case."""
        values, gains = self.measures[measure], []
        for id in (p.id for p in self.asked.probes if ability in (None, p.ability)):
            pairs = [
                (values.get((id, Condition(True, r))), values.get((id, Condition(False, r))))
                for r in (False, True)
            ]
            if whole := [on - off for on, off in pairs if on is not None and off is not None]:
                gains.append(fmean(whole))
        return estimate(gains, least=-1)

    def level(self, measure: str, condition: Condition) -> str:
        values = [value for (_, c), value in self.measures[measure].items() if c == condition]
        return f"{fmean(values):.0%} of {len(values)}" if values else NONE


def measured(connection: Connection, owner: str) -> list[MeasuredRun]:
    """The finished runs, by the time of the memory that they asked."""
    frozen = {one.id: (n, one) for n, one in enumerate(sets.frozen(connection, owner), start=1)}
    answers, scores = (
        probes_tables.answers(connection, owner),
        probes_tables.scores(connection, owner),
    )
    found = []
    for run in probes_tables.runs(connection, owner):
        number, asked = frozen[run.set_id]
        ids = {probe.id for probe in asked.probes}
        own = {a.id: a for a in answers if a.run_id == run.id and a.probe_id in ids}
        if not (run.finished_at and own):
            continue
        given = [score for score in scores if score.answer_id in own]
        judge = next((score.model for score in reversed(given) if score.model), None)
        measures: dict[str, Values] = {m: {} for m in (_RETRIEVAL, _PROVENANCE, _OWNER, _MODEL)}
        for answer in own.values():
            for name, value in ((_RETRIEVAL, answer.retrieval), (_PROVENANCE, answer.provenance)):
                if value is not None:
                    measures[name][answer.probe_id, answer.condition] = value
        for score in (score for score in given if score.model in (None, judge)):
            key = own[score.answer_id].probe_id, own[score.answer_id].condition
            measures[_MODEL if score.model else _OWNER][key] = score.points / (len(GRADES) - 1)
        found.append(MeasuredRun(run, number, asked, measures, judge))
    return sorted(found, key=lambda one: (one.run.memory_at, one.run.started_at))


def section(runs: Sequence[MeasuredRun], zone: tzinfo, flag: str) -> Section:
    """The section. `flag` is added to each command that it suggests."""
    if not runs:
        advice = (
            f"No run is finished. Run `oogway probes run{flag}`."
            if flag
            else "No run is finished. Write probes with `oogway probes`, then `oogway probes run`."
        )
        return Section(_TITLE, _MEANING, None, advice)
    last = max(runs, key=lambda one: (one.set_number, one.run.memory_at, one.run.started_at))
    alike = [
        r
        for r in runs
        if (r.asked.id, r.run.digest, r.run.model)
        == (last.asked.id, last.run.digest, last.run.model)
    ]
    # The objective measures always come first, so that a model's scores never stand alone.
    shown = [m for m in last.measures if m != _MODEL or any(one.judge for one in runs)]
    abilities = [a for a in ABILITIES if any(p.ability == a for p in last.asked.probes)]
    plots = [
        Plot(
            "Gain by ability, in the latest run",
            {m: parts.along(last.gain(m, a) for a in (None, *abilities)) for m in shown},
            parts.labelled(["All probes", *(ABILITIES[a] for a in abilities)]),
            *("gain", "rows"),
        ),
        Plot(
            "Gain over time",
            {m: parts.along(one.gain(m) for one in alike) for m in shown},
            parts.labelled(parts.day(one.run.memory_at, zone) for one in alike),
            "gain",
        ),
    ]
    tables = [
        ReportTable(
            "The latest run: mean score, and of how many probes",
            ["Condition", *shown],
            [[str(c).capitalize(), *(last.level(m, c) for m in shown)] for c in CONDITIONS],
        ),
        ReportTable(
            "The latest run: gain by ability",
            ["Ability", *shown],
            [[ABILITIES[a], *(parts.gain(last.gain(m, a)) for m in shown)] for a in abilities],
        ),
        ReportTable(
            "Gain in each run", ["Memory as of", *shown], [_row(r, shown, zone) for r in runs]
        ),
    ]
    notes = _notes(runs, last, zone, flag)
    if len(alike) < len(runs):
        notes.append("Only runs with the latest one's set and model are plotted over time.")
    return Section(_TITLE, _MEANING, *_headline(last), plots, tables, notes)


def _row(one: MeasuredRun, shown: list[str], zone: tzinfo) -> list[str]:
    name = f"{parts.day(one.run.memory_at, zone)}, set {one.set_number}, {_name(one.run.model)}"
    return [name, *(parts.gain(one.gain(measure)) for measure in shown)]


def _headline(last: MeasuredRun) -> tuple[str | None, str]:
    """The gain by the owner's scores, or else in retrieval. Never by a model's scores."""
    by_owner = last.gain(_OWNER)
    if not (found := by_owner or last.gain(_RETRIEVAL)):
        return None, "No probe has been answered both with memory and without."
    return parts.points(found.mean), (
        f"points {'by your scores' if by_owner else 'in retrieval'} "
        f"({parts.points(found.low)} to {parts.points(found.high)}), "
        f"on {counted(found.count, 'probe')}"
    )


def _notes(runs: Sequence[MeasuredRun], last: MeasuredRun, zone: tzinfo, flag: str) -> list[str]:
    run, asked = last.run, last.asked
    notes = [
        f"The latest run is by {_name(run.model)} with seed {run.seed}, on set {last.set_number}, "
        f"frozen on {parts.day(asked.frozen_at or asked.created_at, zone)} with the hash "
        f"{one_line(asked.digest or '', 64)[:12]}.",
        "Without memory no evidence can be retrieved, so the scores of the answers say more than "
        "retrieval does. Where the right answer is “I do not know”, supplying and citing nothing "
        "count in full.",
        "Where an interval includes 0, the gain may be chance. Ruling that out takes at least six "
        "probes, so the figures of a single ability are only hints.",
    ]
    if not asked.is_intact:
        notes.append("The set no longer matches its hash. Do not rely on these figures.")
    if asked.erased_at:
        when = parts.day(asked.erased_at, zone)
        notes.append(f"An erasure changed the set on {when}. Every run leaves out what it took.")
    total = len(last.measures[_RETRIEVAL])
    if (scored := len(last.measures[_OWNER])) < total:
        notes.append(
            f"You have scored {scored} of its {total} answers: `oogway probes score{flag}`."
        )
    if judges := sorted({_name(one.judge) for one in runs if one.judge}):
        notes.append(
            f"The model's scores are by {' and '.join(judges)}, not by a person. A model can "
            "misjudge, so read them only beside the others."
        )
    return notes


def _name(model: str) -> str:
    return one_line(model.removesuffix(":latest"), 80)
