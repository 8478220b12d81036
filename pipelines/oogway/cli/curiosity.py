"""`oogway curiosity`: a pass by hand, as the service makes one each night."""

import json
from typing import Annotated

import typer

from oogway.chat.commands import replies
from oogway.chat.commands.command import Outcome
from oogway.cli.common import OwnerOption, load_settings, show, situation_of
from oogway.domain.errors import InvalidInputError
from oogway.growth.curiosity import passes
from oogway.language.text import counted
from oogway.launch import models, stack, terminal
from oogway.writeback.distil.model_choice import OFF

app = typer.Typer(no_args_is_help=True, help="Look for connections in what you have said.")


@app.command()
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
            report = passes.run(
                *parts, (runtime.distil_model, runtime.chat_model), here.owner, bool
            )
        with runtime.database.transaction() as connection:
            told = [
                f"{item.number}. {replies.proposal_card(connection, here.owner, item, here.zone)}\n"
                for item in report.proposals
            ]
    if problem := report.survey.by_words_only:
        terminal.warn(f"{problem} This pass went by words alone.")
    if report.failed:
        failed = counted(report.failed, "candidate")
        terminal.warn(f"The model gave no usable answer on {failed}. Another pass will try again.")
    if as_json:
        print(json.dumps(_for_a_script(report)))
        return
    for text in told:
        show(Outcome(text))
    statements = counted(len(report.survey.material.notes), "statement")
    ending = "Decide with `oogway review`." if told else "Nothing worthwhile came of it."
    terminal.out.print(
        f"Read {statements} and examined {counted(report.examined, 'candidate')}. {ending}"
    )


def _for_a_script(report: passes.Report) -> dict[str, object]:
    return {
        "candidates": [
            {"route": one.route, "texts": [note.text for note in one.notes]}
            for one in report.survey.drawn
        ],
        "proposals": [
            {"id": one.id, "type": one.type, "text": one.text} for one in report.proposals
        ],
    }
