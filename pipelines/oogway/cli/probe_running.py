"""`oogway probes run` and `oogway probes snapshots`."""

from datetime import datetime, tzinfo
from typing import Annotated

import typer

from oogway.chat.rehearsal import rehearse
from oogway.chat.runtime import Runtime
from oogway.cli.common import OwnerOption, print_table
from oogway.cli.probe_stores import StarterOption, opened
from oogway.domain.errors import NotFoundError, UnavailableError
from oogway.domain.items import Rehearsal
from oogway.domain.probes import Condition, Run
from oogway.growth import calibrating
from oogway.growth.probes import running, sets
from oogway.growth.probes import starter as starter_set
from oogway.language.text import counted, one_line
from oogway.launch import models, stack, terminal
from oogway.recall.pipeline import BY_WORDS_ONLY
from oogway.store import jobs, owners
from oogway.store import snapshots as snapshot_store
from oogway.store.database import Connection
from oogway.store.snapshots import Snapshot
from oogway.writeback.embedding import EmbeddingWork

# A chat goes on by words while the embedder loads. A measurement waits for it.
_TRIES = 6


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
    with opened(owner, starter) as (settings, database, chosen):
        with database.transaction() as connection:
            sets.to_run(connection, chosen)
            then = None if as_of is None else _time_of(connection, chosen, as_of)
        with stack.runtime(settings) as runtime:
            name = models.ollama_name(model) if model else runtime.chat_model
            answerer = running.installed(runtime.ollama, name)
            if starter:
                _embed(runtime)
            with database.transaction() as connection:
                begun = running.begin(connection, chosen, answerer, then, fresh=fresh)
                waiting = jobs.backlog(connection, "embed", "embed_past", owner=chosen).waiting
            if waiting:
                terminal.warn(
                    f"{counted(waiting, 'passage')} can be found only by words until the service "
                    "has embedded them, so this run may score lower than a later one."
                )
            now = starter_set.TODAY if starter else begun.memory_at
            total = _ask_all(runtime, chosen, begun, now)
        with database.transaction() as connection:
            if calibrating.recalibrate(connection, chosen):
                terminal.out.print("The router's confidence was fitted again, with these answers.")
    flag = " --starter" * starter
    terminal.out.print(
        f"The run is finished, with {counted(total, 'answer')} by {begun.model}.\n"
        f"Score them blind with `oogway probes score{flag}`, then see `oogway report{flag}`."
    )


def snapshots(owner: OwnerOption = None) -> None:
    """List the snapshots as of which the probes can be asked."""
    with opened(owner, False) as (_, database, chosen), database.transaction() as connection:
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


def _named(connection: Connection, zone: tzinfo) -> dict[str, Snapshot]:
    """A day stands for the last that was taken on it."""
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
    """No service works on the starter's store."""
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
    runner = running.Runner(runtime.database, runtime.ollama, owner, begun, prompt_for)
    done, total = runner.progress()
    if done:
        terminal.say(
            f"Going on with the run of {begun.started_at.astimezone():%Y-%m-%d}: {done} of {total} "
            "answers are in. To start again, pass --fresh."
        )
    label = f"Asking {begun.model} (after Ctrl-C, the same command goes on)"
    with terminal.progress(label) as report:
        return runner.answer_all(report)
