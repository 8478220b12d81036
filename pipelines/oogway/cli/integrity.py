"""`oogway integrity`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from oogway.chat.rehearsal import rehearse
from oogway.chat.runtime import Runtime
from oogway.cli.common import load_settings, print_table
from oogway.domain.errors import ConflictError, SetupError
from oogway.growth.integrity import checks, trial
from oogway.growth.integrity.cases import LEAST, MOST, USUAL, Case, draw
from oogway.language.text import counted
from oogway.launch import postgres, stack, terminal
from oogway.launch.folders import RUN, open_lock, try_lock
from oogway.launch.settings import Settings
from oogway.store import snapshots
from oogway.store.database import Database
from oogway.writeback.distil.model_choice import OFF, choose
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork

_HANDLED = {"accept": "to be accepted", "dispute": "to be disputed", "leave": "left unreviewed"}


def integrity(
    seed: Annotated[int, typer.Option(min=0, help="Another seed draws other cases.")] = 1,
    cases: Annotated[int, typer.Option(min=LEAST, max=MOST, help="How many to draw.")] = USUAL,
) -> None:
    """Check how Oogway changes its mind, on invented contradictions in a store apart."""
    settings = load_settings()
    with stack.runtime(settings) as own:
        model = _distilling_model(own)
        with (
            _store_apart(settings) as database,
            terminal.progress(f"Trying {counted(cases, 'contradiction')} on {model}") as report,
        ):
            bench = bench_of(replace(own, database=database), model)
            results = trial.run(bench, draw(seed, cases), report)
        tally = checks.tally(results)
        with own.database.transaction() as connection:
            facts = {"model": model, "seed": seed, "cases": cases, "checks": tally}
            snapshots.add(connection, "integrity", facts)
    rows = [(name, f"{count['passed']} of {count['of']}") for name, count in tally.items()]
    print_table(["Check", "Passed"], rows)
    for case, faults in results.items():
        _show_faults(case, faults)


def bench_of(runtime: Runtime, model: str) -> trial.Bench:
    database, embedder = runtime.database, runtime.embedder
    return trial.Bench(
        database,
        EmbeddingWork(database, embedder),
        DistillingWork(database, runtime.ollama, embedder, (model, model), lambda: False),
        partial(rehearse, runtime, trial.OWNER, model=model),
    )


def _distilling_model(runtime: Runtime) -> str:
    """The one that reads the owner's own messages. The store apart has no last chat to go by."""
    if runtime.distil_model == OFF:
        raise SetupError(
            "Distilling is off, so no conflict would be seen. Set OOGWAY_DISTIL_MODEL to a model."
        )
    with runtime.database.transaction() as connection:
        models = (runtime.distil_model, runtime.chat_model)
        return choose(connection, runtime.ollama, models, bool)[0].name


@contextmanager
def _store_apart(settings: Settings) -> Iterator[Database]:
    """Always in the same folder, so that a run clears away what a killed one has left."""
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


def _show_faults(case: Case, faults: checks.Faults) -> None:
    failed = {name: fault for name, fault in faults.items() if fault}
    if failed:
        terminal.out.print(
            f"\n“{case.earlier}”, then “{case.later}” ({case.kind}; {_HANDLED[case.handling]})"
        )
    for name, fault in failed.items():
        if fault != checks.NOT_REACHED:
            terminal.out.print(f"  {name}: failed. {fault}")
    if unreached := list(failed.values()).count(checks.NOT_REACHED):
        terminal.out.print(f"  {counted(unreached, 'later check')} could not be reached.")
