"""`oogway probes score` and `oogway probes answers`."""

from typing import Annotated

import typer

from oogway.cli.common import END, OwnerOption, ask
from oogway.cli.probe_stores import StarterOption, opened
from oogway.domain.errors import BadReplyError, NotFoundError
from oogway.domain.probes import ABILITIES, GRADES, Run
from oogway.growth.probes import grade_prompt, running, scoring, sets
from oogway.growth.probes.scoring import Card
from oogway.inference.generation import Generator
from oogway.language.text import counted, one_line
from oogway.launch import models, ollama, terminal
from oogway.launch.settings import Settings
from oogway.store import probe_runs
from oogway.store.database import Connection, Database

_POINTS = {key: points for points, grade in enumerate(GRADES) for key in (grade, grade[0])}


def score(
    by: Annotated[
        str | None, typer.Option(help="A local model to score them too. It is marked as such.")
    ] = None,
    starter: StarterOption = False,
    owner: OwnerOption = None,
) -> None:
    """Score the answers by the frozen rubric, without seeing which condition gave them."""
    with opened(owner, starter) as (settings, database, chosen):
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
    with opened(owner, starter) as (_, database, chosen), database.transaction() as connection:
        run = _last_run(connection, chosen, starter)
        (asked,) = (one for one in sets.frozen(connection, chosen) if one.id == run.set_id)
        given = [a for a in probe_runs.answers(connection, chosen) if a.run_id == run.id]
        points = {
            s.answer_id: s.points for s in probe_runs.scores(connection, chosen) if not s.model
        }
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


def _last_run(connection: Connection, owner: str, starter: bool) -> Run:
    finished = [run for run in probe_runs.runs(connection, owner) if run.finished_at]
    if not finished:
        flag = " --starter" * starter
        raise NotFoundError(f"No run is finished yet. Run `oogway probes run{flag}` first.")
    return finished[-1]


def _by_owner(database: Database, owner: str) -> int:
    with database.transaction() as connection:
        cards = scoring.deal(connection, owner, None)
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
            scoring.record(connection, owner, card, None, _POINTS[typed])
    return 0


def _show(card: Card, place: str) -> None:
    terminal.out.print(f"\n{place}. {ABILITIES[card.probe.ability]}", style="bold")
    terminal.out.print(f"  Question:      {one_line(card.probe.question, 1000)}")
    terminal.out.print(f"  Right answer:  {one_line(card.probe.right_answer, 1000)}")
    terminal.out.print(f"  It answered:   {card.text or '(nothing)'}")


def _by_model(settings: Settings, database: Database, owner: str, name: str) -> int:
    with ollama.running(settings) as client:
        model = running.installed(client, models.ollama_name(name)).name
        with database.transaction() as connection:
            cards = scoring.deal(connection, owner, model)
        generator, failed = Generator(client, model, None, cancelled=bool), 0
        with terminal.progress(f"Scoring with {model}") as show:
            for done, card in enumerate(cards):
                show(done, len(cards))
                try:
                    points = grade_prompt.points(generator, card)
                except BadReplyError:
                    failed += 1
                    continue
                with database.transaction() as connection:
                    scoring.record(connection, owner, card, model, points)
    if failed:
        terminal.warn(f"{model} gave no usable grade {counted(failed, 'time')}. Try another.")
    terminal.out.print("These are a model's scores, and no stand-in for your own.")
    return failed
