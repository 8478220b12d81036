"""The commands that ask and score probes: `oogway probes run`, `snapshots`, `score`, `answers`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, tzinfo
from typing import Annotated

import typer

from oogway.chat.runtime import Runtime
from oogway.chat.turn import rehearse
from oogway.cli.common import END, OwnerOption, ask, load_settings, print_table, resolve_owner
from oogway.domain.errors import BadReplyError, InvalidInputError, NotFoundError, UnavailableError
from oogway.domain.items import Rehearsal
from oogway.growth import router_calibration
from oogway.growth.probes import runs, scores, sets, tables
from oogway.growth.probes.definitions import ABILITIES, GRADES, Condition, Run
from oogway.growth.probes.scores import ScoreCard
from oogway.growth.probes.sets import STARTER_OWNER, STARTER_TODAY, install_starter
from oogway.inference.generation import Generator
from oogway.language.text import counted, one_line
from oogway.launch import models, stack, terminal
from oogway.launch.settings import Settings
from oogway.recall.pipeline import BY_WORDS_ONLY
from oogway.store import jobs, owners
from oogway.store import snapshots as snapshot_store
from oogway.store.database import Connection, Database
from oogway.store.snapshots import Snapshot
from oogway.writeback.embedding import EmbeddingWork

StarterOption = Annotated[
    bool, typer.Option("--starter", help="The starter set, on its invented history.")
]

# A chat goes on by words while the embedder loads. A measurement waits for it.
_TRIES = 6

_POINTS = {key: points for points, grade in enumerate(GRADES) for key in (grade, grade[0])}


def run(
    as_of: Annotated[
        str | None, typer.Option(help="A snapshot: its day, as 2026-03-01, or `baseline`.")
    ] = None,
    model: Annotated[str | None, typer.Option(help="Default: Oogway's chat model.")] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Drop a run that was cut off, and start again.")
    ] = False,
    starter: StarterOption = False,
    owner: OwnerOption = None,
) -> None:
    """Ask each frozen probe with memory on and off, and reference on and off."""
    with probe_store(owner, starter) as (settings, database, chosen):
        with database.transaction() as connection:
            sets.to_run(connection, chosen)
            then = None if as_of is None else _time_of(connection, chosen, as_of)
        with stack.runtime(settings) as runtime:
            name = models.ollama_name(model) if model else runtime.chat_model
            answerer = runs.installed(runtime.ollama, name)
            if starter:
                _embed(runtime)
            with database.transaction() as connection:
                begun = runs.begin(connection, chosen, answerer, then, fresh=fresh)
                waiting = jobs.backlog(connection, "embed", "embed_past", owner=chosen).waiting
            if waiting:
                terminal.warn(
                    f"{counted(waiting, 'passage')} can be found only by words until the service "
                    "has embedded them, so this run may score lower than a later one."
                )
            now = STARTER_TODAY if starter else begun.memory_at
            total = _ask_all(runtime, chosen, begun, now)
        with database.transaction() as connection:
            if router_calibration.recalibrate(connection, chosen):
                terminal.out.print("The router's confidence was fitted again, with these answers.")
    flag = " --starter" * starter
    terminal.out.print(
        f"The run is finished, with {counted(total, 'answer')} by {begun.model}.\n"
        f"Score them blind with `oogway probes score{flag}`, then see `oogway report{flag}`."
    )


def snapshots(owner: OwnerOption = None) -> None:
    """List the snapshots as of which the probes can be asked."""
    with probe_store(owner, False) as (_, database, chosen), database.transaction() as connection:
        zone = owners.zone(connection, chosen)
        named = _named(connection, zone)
    if not named:
        terminal.out.print("There is no snapshot yet. `oogway up` takes one, and one each night.")
        return
    rows = []
    for name, snapshot in named.items():
        size = snapshot.facts.get("owners", {}).get(chosen, {})
        taken = f"{snapshot.taken_at.astimezone(zone):%Y-%m-%d %H:%M}"
        rows.append((name, taken, size.get("turns", "-"), size.get("memories", "-")))
    print_table(["For --as-of", "Taken", "Messages", "Memories"], rows)


def score(
    by: Annotated[
        str | None, typer.Option(help="A local model to score them too. It is marked as such.")
    ] = None,
    starter: StarterOption = False,
    owner: OwnerOption = None,
) -> None:
    """Score the answers by the frozen rubric, without seeing which condition gave them."""
    with probe_store(owner, starter) as (settings, database, chosen):
        with database.transaction() as connection:
            _last_run(connection, chosen, starter)
        left = _by_model(settings, database, chosen, by) if by else _by_owner(database, chosen)
    terminal.out.print(
        f"{counted(left, 'answer')} left to score. The same command goes on."
        if left
        else f"Every answer is scored. See `oogway report{' --starter' * starter}`."
    )


def answers(starter: StarterOption = False, owner: OwnerOption = None) -> None:
    """Show the last run's answers with their conditions, for the probes that you have scored."""
    with probe_store(owner, starter) as (_, database, chosen), database.transaction() as connection:
        run = _last_run(connection, chosen, starter)
        (asked,) = (one for one in sets.frozen(connection, chosen) if one.id == run.set_id)
        given = [a for a in tables.answers(connection, chosen) if a.run_id == run.id]
        points = {s.answer_id: s.points for s in tables.scores(connection, chosen) if not s.model}
    withheld = 0
    for probe in asked.probes:
        own = [answer for answer in given if answer.probe_id == probe.id]
        if any(answer.text is not None and answer.id not in points for answer in own):
            withheld += 1
            continue
        terminal.out.print(f"{probe.number}. {one_line(probe.question, 1000)}", style="bold")
        for answer in own:
            grade = f" ({GRADES[points[answer.id]]})" if answer.id in points else ""
            text = "(erased)" if answer.text is None else one_line(answer.text, 10_000)
            terminal.out.print(f"  {str(answer.condition).capitalize()}{grade}: {text}")
    if withheld:
        terminal.out.print(
            f"The answers to {counted(withheld, 'probe')} stay hidden until you have scored them "
            f"blind, with `oogway probes score{' --starter' * starter}`."
        )


@contextmanager
def probe_store(owner: str | None, starter: bool) -> Iterator[tuple[Settings, Database, str]]:
    """The store that holds the probes: the owner's or, for the starter set, one apart."""
    settings = load_settings()
    if starter:
        if owner:
            raise InvalidInputError("The starter set is nobody's. Leave out --owner or --starter.")
        settings = stack.apart(settings, settings.home / "starter")
    with stack.database(settings) as database:
        if starter:
            install_starter(database, settings.home / "documents")
        with database.transaction() as connection:
            chosen = STARTER_OWNER if starter else resolve_owner(connection, owner)
        yield settings, database, chosen


def _named(connection: Connection, zone: tzinfo) -> dict[str, Snapshot]:
    """The snapshots by the name that `--as-of` takes. A day names the last one taken on it."""
    return {
        "baseline" if one.kind == "baseline" else f"{one.taken_at.astimezone(zone):%Y-%m-%d}": one
        for one in snapshot_store.every(connection, "baseline", "nightly")
    }


def _time_of(connection: Connection, owner: str, name: str) -> datetime:
    snapshot = _named(connection, owners.zone(connection, owner)).get(name.strip().lower())
    if snapshot is None:
        raise NotFoundError(
            f"No snapshot is called “{one_line(name, 40)}”. `oogway probes snapshots` lists "
            "yours; the starter history has none."
        )
    return snapshot.taken_at


def _embed(runtime: Runtime) -> None:
    """Embed the starter history here, since no service works on its store."""
    work = EmbeddingWork(runtime.database, runtime.embedder)
    with terminal.progress("Preparing the starter history"):
        while work.step():
            pass


def _ask_all(runtime: Runtime, owner: str, begun: Run, now: datetime) -> int:
    warned: set[str] = set()

    def prompt_for(question: str, condition: Condition) -> Rehearsal:
        for _ in range(_TRIES):
            rehearsal = rehearse(
                *(runtime, owner, question),
                model=begun.model,
                memory=condition.memory,
                reference=condition.reference,
                as_of=begun.as_of,
                now=now,
            )
            if BY_WORDS_ONLY not in rehearsal.notices:
                for notice in {n for n in rehearsal.notices if ", but " in n} - warned:
                    terminal.warn(f"{notice}.")
                    warned.add(notice)
                return rehearsal
        raise UnavailableError(
            "The embedder does not answer, so recall would score too low. Run `oogway doctor`, "
            "then this command again: the run goes on where it stopped."
        )

    # Its first use is the slow one. In a search, each try would begin that anew, in a thread that
    # Ctrl-C has to wait for.
    runtime.embedder.space()
    runner = runs.Runner(runtime.database, runtime.ollama, owner, begun, prompt_for)
    done, total = runner.progress()
    if done:
        terminal.say(
            f"Going on with the run of {begun.started_at.astimezone():%Y-%m-%d}: {done} of {total} "
            "answers are in. To start again, pass --fresh."
        )
    label = f"Asking {begun.model} (after Ctrl-C, the same command goes on)"
    with terminal.progress(label) as report:
        return runner.answer_all(report)


def _last_run(connection: Connection, owner: str, starter: bool) -> Run:
    finished = [run for run in tables.runs(connection, owner) if run.finished_at]
    if not finished:
        flag = " --starter" * starter
        raise NotFoundError(f"No run is finished yet. Run `oogway probes run{flag}` first.")
    return finished[-1]


def _by_owner(database: Database, owner: str) -> int:
    with database.transaction() as connection:
        cards = scores.deal(connection, owner, None)
    rubric = None
    for done, card in enumerate(cards):
        if card.rubric != rubric:
            rubric = card.rubric
            terminal.out.print("The rubric:", style="bold")
            for grade in reversed(GRADES):
                terminal.out.print(f"  {grade:<7} {one_line(rubric[grade], 1000)}")
        _show(card, f"{done + 1} of {len(cards)}")
        while (typed := ask("[r]ight, [p]artly, [w]rong or [q]uit? ").lower()) not in _POINTS:
            if typed in ("q", "quit", END):
                return len(cards) - done
        with database.transaction() as connection:
            scores.record(connection, owner, card, None, _POINTS[typed])
    return 0


def _show(card: ScoreCard, place: str) -> None:
    terminal.out.print(f"\n{place}. {ABILITIES[card.probe.ability]}", style="bold")
    terminal.out.print(f"  Question:      {one_line(card.probe.question, 1000)}")
    terminal.out.print(f"  Right answer:  {one_line(card.probe.right_answer, 1000)}")
    terminal.out.print(f"  It answered:   {card.text or '(nothing)'}")


def _by_model(settings: Settings, database: Database, owner: str, name: str) -> int:
    with models.running_ollama(settings) as client:
        model = runs.installed(client, models.ollama_name(name)).name
        with database.transaction() as connection:
            cards = scores.deal(connection, owner, model)
        generator, failed = Generator(client, model, None, cancelled=bool), 0
        with terminal.progress(f"Scoring with {model}") as show:
            for done, card in enumerate(cards):
                show(done, len(cards))
                try:
                    points = scores.points_by_model(generator, card)
                except BadReplyError:
                    failed += 1
                    continue
                with database.transaction() as connection:
                    scores.record(connection, owner, card, model, points)
    if failed:
        terminal.warn(f"{model} gave no usable grade {counted(failed, 'time')}. Try another.")
    terminal.out.print("These are a model's scores, and no stand-in for your own.")
    return failed
