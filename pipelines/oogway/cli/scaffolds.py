"""`oogway scaffolds`: which reference passages a model can do without."""

import typer

from oogway.cli.common import (
    OwnerOption,
    load_settings,
    print_table,
    resolve_owner,
    transaction,
)
from oogway.context import provenance
from oogway.domain.errors import SetupError
from oogway.growth.scaffolds import tables, testing, useful
from oogway.growth.scaffolds.tables import ScaffoldTest, Verdict
from oogway.growth.scaffolds.useful import LEAST_HELPS, Useful
from oogway.language.text import counted, one_line
from oogway.launch import ollama, stack, terminal
from oogway.reference.known_passages import DAYS_VALID
from oogway.store import trails

app = typer.Typer(no_args_is_help=True, help="Find the reference that a model knows already.")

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


@app.command("list")
def list_(owner: OwnerOption = None) -> None:
    """Show how much has ever been recalled, and the passages that have earned a test."""
    with transaction() as connection:
        chosen = resolve_owner(connection, owner)
        counts = trails.discovery_counts(connection, chosen)
        passages = useful.every(connection, chosen)
        nightly = tables.has_opted_in(connection, chosen)
    print_table(
        ["", "Hidden", "Discovered"],
        [(_TYPES[type], f"{n.hidden:,}", f"{n.discovered:,}") for type, n in counts.items()],
    )
    terminal.out.print()
    if passages:
        rows = [
            (_named(passage), passage.helps, *cells)
            for passage in passages
            for cells in list(map(_cells, passage.results)) or [("", "not tested", "")]
        ]
        print_table(["Passage", "Helped", "Model", "Result", "Tested"], rows)
    else:
        terminal.out.print(_NONE_USEFUL)
    terminal.out.print(f"\nThe nightly test is {'on' if nightly else 'off'}.")


@app.command()
def test(owner: OwnerOption = None) -> None:
    """Test the passages that are due, on the local model that you last chatted with."""
    settings = load_settings()
    with stack.database(settings) as database:
        with database.transaction() as connection:
            chosen = resolve_owner(connection, owner)
            if not useful.every(connection, chosen):
                terminal.out.print(_NONE_USEFUL)
                return
        with ollama.running(settings) as client:
            model = testing.model_of(database, client, chosen)
            if model is None:
                raise SetupError(
                    "Ollama has none of the models that you chatted with as a local one. "
                    "Chat once with the model that you want tested."
                )
            if not (due := testing.due(database, chosen, model)):
                terminal.out.print(f"No test is due on {model.name}. See `oogway scaffolds list`.")
                return
            terminal.say(f"Testing {counted(len(due), 'passage')} on {model.name} ...")
            for passage, verdict in testing.run(database, client, chosen, model, due, bool):
                terminal.out.print(f"{_named(passage)}\n  {verdict}: {_VERDICTS[verdict]}")


@app.command()
def on(owner: OwnerOption = None) -> None:
    """Have the service run the test every night."""
    _opt(owner, nightly=True)
    terminal.out.print("The nightly test is on.")


@app.command()
def off(owner: OwnerOption = None) -> None:
    """Stop the nightly test."""
    _opt(owner, nightly=False)
    terminal.out.print(
        f"The nightly test is off. What is internalised lapses {DAYS_VALID} days after its test."
    )


def _opt(owner: str | None, *, nightly: bool) -> None:
    with transaction() as connection:
        tables.opt(connection, resolve_owner(connection, owner), nightly=nightly)


def _named(passage: Useful) -> str:
    item = passage.item
    return f"{one_line(provenance.document(item), 60)}: “{one_line(item.text, 50)}”"


def _cells(result: ScaffoldTest) -> tuple[str, str, str]:
    verdict = f"was {result.verdict}; due again" if result.is_due else result.verdict
    return one_line(result.model, 80), verdict, f"{result.tested_at.astimezone():%Y-%m-%d}"
