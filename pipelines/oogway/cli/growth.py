"""The commands `oogway curiosity`, `oogway scaffolds`, `oogway integrity` and `oogway report`."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.commands import replies
from oogway.chat.commands.command import Outcome
from oogway.chat.runtime import Runtime
from oogway.chat.turn import rehearse
from oogway.cli.common import (
    OwnerOption,
    load_settings,
    print_table,
    resolve_owner,
    show,
    situation_of,
    transaction,
)
from oogway.cli.probe_runs import StarterOption, probe_store
from oogway.context import provenance
from oogway.domain.errors import ConflictError, InvalidInputError, SetupError
from oogway.growth import integrity as integrity_checks
from oogway.growth import scaffolds
from oogway.growth.curiosity import passes
from oogway.growth.integrity import FEWEST_CASES, MOST_CASES, USUAL_CASES, Case, Testbed, draw
from oogway.growth.report import page, sections
from oogway.growth.report.parts import Report
from oogway.growth.scaffold_verdicts import Verdict
from oogway.growth.scaffolds import LEAST_HELPS, ScaffoldTest, UsefulPassage
from oogway.language.text import counted, one_line
from oogway.launch import models, postgres, stack, terminal
from oogway.launch.folders import RUN, open_lock, try_lock
from oogway.launch.settings import Settings
from oogway.reference.known_passages import DAYS_VALID
from oogway.store import snapshots, trails
from oogway.store.database import Database
from oogway.writeback.distil.model_choice import OFF, choose
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork

curiosity_app = typer.Typer(
    no_args_is_help=True, help="Look for connections in what you have said."
)

scaffolds_app = typer.Typer(
    no_args_is_help=True, help="Find the reference that a model knows already."
)

_TYPES = {"turn": "Messages", "memory": "Memories", "reference": "Passages of your documents"}
_VERDICTS: dict[Verdict, str] = {
    "internalised": "The model answers as well without it, so it stays out of the prompt.",
    "needed": "The model needs it.",
    "inconclusive": "The test shows nothing either way, so it stays in the prompt.",
}
_NONE_USEFUL = (
    f"No reference passage has helped {LEAST_HELPS} times yet. "
    "A thumb up on an answer that drew on it counts as once."
)

_HANDLED = {"accept": "to be accepted", "dispute": "to be disputed", "leave": "left unreviewed"}


@curiosity_app.command()
def run(
    owner: OwnerOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")] = False,
) -> None:
    """Make one pass now. It proposes at most three things, and changes no memory."""
    settings = load_settings()
    if models.for_distilling(settings) == OFF:
        raise InvalidInputError(
            "Curiosity thinks with the distilling model, and OOGWAY_DISTIL_MODEL is none. "
            "Unset it, or set it to a model that Ollama has."
        )
    with stack.runtime(settings) as runtime:
        with runtime.database.transaction() as connection:
            here = situation_of(connection, owner)
        parts = (runtime.database, runtime.ollama, runtime.embedder)
        with terminal.progress("Wondering"):
            summary = passes.run(
                *parts, (runtime.distil_model, runtime.chat_model), here.owner, bool
            )
        with runtime.database.transaction() as connection:
            told = [
                f"{item.number}. {replies.proposal_card(connection, here.owner, item, here.zone)}\n"
                for item in summary.proposals
            ]
    if problem := summary.shortlist.by_words_only:
        terminal.warn(f"{problem} This pass went by words alone.")
    if summary.failed:
        failed = counted(summary.failed, "candidate")
        terminal.warn(f"The model gave no usable answer on {failed}. Another pass will try again.")
    if as_json:
        print(json.dumps(_for_a_script(summary)))
        return
    for text in told:
        show(Outcome(text))
    statements = counted(len(summary.shortlist.material.notes), "statement")
    ending = "Decide with `oogway review`." if told else "Nothing worthwhile came of it."
    terminal.out.print(
        f"Read {statements} and examined {counted(summary.examined, 'candidate')}. {ending}"
    )


def _for_a_script(summary: passes.PassSummary) -> dict[str, object]:
    return {
        "candidates": [
            {"route": one.route, "texts": [note.text for note in one.notes]}
            for one in summary.shortlist.pairs
        ],
        "proposals": [
            {"id": one.id, "type": one.type, "text": one.text} for one in summary.proposals
        ],
    }


@scaffolds_app.command("list")
def list_(owner: OwnerOption = None) -> None:
    """Show how much has ever been recalled, and the passages that have earned a test."""
    with transaction() as connection:
        chosen = resolve_owner(connection, owner)
        counts = trails.discovery_counts(connection, chosen)
        passages = scaffolds.useful_passages(connection, chosen)
        nightly = scaffolds.has_opted_in(connection, chosen)
    print_table(
        ["", "Hidden", "Discovered"],
        [(_TYPES[type], f"{n.hidden:,}", f"{n.discovered:,}") for type, n in counts.items()],
    )
    terminal.out.print()
    if passages:
        rows = [
            (_passage_name(passage), passage.helps, *cells)
            for passage in passages
            for cells in list(map(_result_cells, passage.results)) or [("", "not tested", "")]
        ]
        print_table(["Passage", "Helped", "Model", "Result", "Tested"], rows)
    else:
        terminal.out.print(_NONE_USEFUL)
    terminal.out.print(f"\nThe nightly test is {'on' if nightly else 'off'}.")


@scaffolds_app.command()
def test(owner: OwnerOption = None) -> None:
    """Test the passages that are due, on the local model that you last chatted with."""
    settings = load_settings()
    with stack.database(settings) as database:
        with database.transaction() as connection:
            chosen = resolve_owner(connection, owner)
            if not scaffolds.useful_passages(connection, chosen):
                terminal.out.print(_NONE_USEFUL)
                return
        with models.running_ollama(settings) as client:
            model = scaffolds.model_of(database, client, chosen)
            if model is None:
                raise SetupError(
                    "Ollama has none of the models that you chatted with as a local one. "
                    "Chat once with the model that you want tested."
                )
            if not (due := scaffolds.due(database, chosen, model)):
                terminal.out.print(f"No test is due on {model.name}. See `oogway scaffolds list`.")
                return
            terminal.say(f"Testing {counted(len(due), 'passage')} on {model.name} ...")
            for passage, verdict in scaffolds.run(database, client, chosen, model, due, bool):
                terminal.out.print(f"{_passage_name(passage)}\n  {verdict}: {_VERDICTS[verdict]}")


@scaffolds_app.command()
def on(owner: OwnerOption = None) -> None:
    """Have the service run the test every night."""
    _opt(owner, nightly=True)
    terminal.out.print("The nightly test is on.")


@scaffolds_app.command()
def off(owner: OwnerOption = None) -> None:
    """Stop the nightly test."""
    _opt(owner, nightly=False)
    terminal.out.print(
        f"The nightly test is off. What is internalised lapses {DAYS_VALID} days after its test."
    )


def _opt(owner: str | None, *, nightly: bool) -> None:
    with transaction() as connection:
        scaffolds.opt(connection, resolve_owner(connection, owner), nightly=nightly)


def _passage_name(passage: UsefulPassage) -> str:
    item = passage.item
    return f"{one_line(provenance.document(item), 60)}: “{one_line(item.text, 50)}”"


def _result_cells(result: ScaffoldTest) -> tuple[str, str, str]:
    verdict = f"was {result.verdict}; due again" if result.is_due else result.verdict
    return one_line(result.model, 80), verdict, f"{result.tested_at.astimezone():%Y-%m-%d}"


def integrity(
    seed: Annotated[int, typer.Option(min=0, help="Another seed draws other cases.")] = 1,
    cases: Annotated[
        int, typer.Option(min=FEWEST_CASES, max=MOST_CASES, help="How many to draw.")
    ] = USUAL_CASES,
) -> None:
    """Check how Oogway changes its mind, on invented contradictions in a store apart."""
    settings = load_settings()
    with stack.runtime(settings) as own:
        model = _distilling_model(own)
        with (
            _store_apart(settings) as database,
            terminal.progress(
                f"Trying {counted(cases, 'contradiction')} on {model}"
            ) as show_progress,
        ):
            testbed = integrity_testbed(replace(own, database=database), model)
            results = integrity_checks.run(testbed, draw(seed, cases), show_progress)
        tally = integrity_checks.tally(results)
        with own.database.transaction() as connection:
            facts = {"model": model, "seed": seed, "cases": cases, "checks": tally}
            snapshots.add(connection, "integrity", facts)
    rows = [(name, f"{count['passed']} of {count['of']}") for name, count in tally.items()]
    print_table(["Check", "Passed"], rows)
    for case, faults in results.items():
        _show_faults(case, faults)


def integrity_testbed(runtime: Runtime, model: str) -> Testbed:
    database, embedder = runtime.database, runtime.embedder
    return Testbed(
        database,
        EmbeddingWork(database, embedder),
        DistillingWork(database, runtime.ollama, embedder, (model, model), lambda: False),
        partial(rehearse, runtime, integrity_checks.OWNER, model=model),
    )


def _distilling_model(runtime: Runtime) -> str:
    """The model that distils the owner's messages. The store apart has no last chat to go by."""
    if runtime.distil_model == OFF:
        raise SetupError(
            "Distilling is off, so no conflict would be seen. Set OOGWAY_DISTIL_MODEL to a model."
        )
    with runtime.database.transaction() as connection:
        models = (runtime.distil_model, runtime.chat_model)
        return choose(connection, runtime.ollama, models, bool)[0].name


@contextmanager
def _store_apart(settings: Settings) -> Iterator[Database]:
    """An empty store, always in one folder, so that a run clears away what a killed one left."""
    folder = settings.home / "integrity-store"

    def clear() -> None:
        postgres.server(settings.model_copy(update={"home": folder})).stop()
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)

    with open_lock(settings.home / RUN / "integrity.running") as lock:
        if not try_lock(lock):
            raise ConflictError("`oogway integrity` is running already. Wait for it to finish.")
        try:
            clear()
            with stack.database(stack.apart(settings, folder)) as database:
                yield database
        finally:
            clear()


def _show_faults(case: Case, faults: integrity_checks.Faults) -> None:
    failed = {name: fault for name, fault in faults.items() if fault}
    if failed:
        terminal.out.print(
            f"\n“{case.earlier}”, then “{case.later}” ({case.kind}; {_HANDLED[case.handling]})"
        )
    for name, fault in failed.items():
        if fault != integrity_checks.NOT_REACHED:
            terminal.out.print(f"  {name}: failed. {fault}")
    if unreached := list(failed.values()).count(integrity_checks.NOT_REACHED):
        terminal.out.print(f"  {counted(unreached, 'later check')} could not be reached.")


def report(
    out: Annotated[
        Path | None, typer.Option(help="Also write it, with plots, to this .html file.")
    ] = None,
    starter: StarterOption = False,
    owner: OwnerOption = None,
) -> None:
    """Show whether Oogway develops: continuity, revision, connections, junk and calibration."""
    # The file is replaced, so a slip must not hit another kind.
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InvalidInputError("Give --out a file name that ends in .html, such as report.html.")
    with transaction() as connection:
        integrity = snapshots.every(connection, "integrity")
        with probe_store(owner, starter) as (_, database, chosen), database.snapshot() as reading:
            made = sections.gather(reading, chosen, integrity, starter=starter)
    if out:
        out.write_text(page.html(made), encoding="utf-8")
    _print_report(made)
    terminal.out.print(
        f"\nThe report with plots is in {out.absolute()}. Open it in a browser."
        if out
        else "\nFor plots, add --out report.html."
    )


def _print_report(made: Report) -> None:
    def say(text: str, style: str | None = None) -> None:
        terminal.out.print(text, style=style, soft_wrap=not terminal.out.is_terminal)

    say(made.title, "bold")
    say(made.subtitle)
    for section in made.sections:
        say(
            f"\n{section.title}: {' '.join(filter(None, [section.figure, section.finding]))}",
            "bold",
        )
        say(section.meaning, "dim")
        for table in section.tables:
            say(f"\n{table.title}" if table.title else "")
            headings, *rows = _fitted([table.headings, *table.rows])
            print_table(headings, rows)
        if section.notes:
            say("\n" + "\n".join(section.notes))


def _fitted(rows: list[list[str]]) -> list[list[str]]:
    """The rows, with each interval put under its figure if the terminal is too narrow."""
    width = sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))
    if not terminal.out.is_terminal or width <= terminal.out.width:
        return rows
    return [[cell.replace(" (", "\n(") for cell in row] for row in rows]
