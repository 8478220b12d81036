"""Before the model answers: archive the message, run its command, and assemble the prompt."""

from contextlib import nullcontext
from dataclasses import replace

from oogway.chat import models, recording, reference_switch
from oogway.chat.activity import LastPrompt
from oogway.chat.commands import catalogue
from oogway.chat.commands.command import Outcome, Situation
from oogway.chat.request import Context, Request
from oogway.chat.runtime import Runtime
from oogway.chat.supplying import supply, write_trail
from oogway.context import messages, prompt
from oogway.context.messages import ChatMessage, last_from_user, text_of, with_text
from oogway.inference.model_facts import ChatSetup
from oogway.store import owners, tombstones
from oogway.store.cancellation import to_the_end

_SAVED = "What the user asks you to remember below has just been saved."
_NOT_SAVED = "No lasting memory was made of the message below, so do not say that one was."
_WITHHELD = "Your memory of earlier chats is off here. If asked about them, say so."


def prepare(runtime: Runtime, request: Request) -> Context:
    _note_activity(runtime, request)
    answerer = models.describe(runtime, request.model, request.model_is_local, request.num_ctx)
    withheld = _why_withheld(request, answerer)
    heard = _hear(runtime, request, withheld)
    outcome = heard.outcome
    context = Context(request.messages, answerer.window)
    context.notices += [outcome.notice] if outcome and outcome.notice else []
    context.notices += heard.notices
    context.offers += outcome.offers if outcome else ()
    if outcome and heard.command and heard.command.is_whole_message:
        if heard.command.command.hurries_distilling:
            runtime.activity.hurry(request.chat.owner)
        if heard.command.command.purges_charts:
            runtime.purge_charts()
        context.messages = prompt.relay(outcome.reply)
        return replace(context, reply=outcome.reply, chosen_model=outcome.chosen_model)

    request = replace(request, messages=_without_erased(runtime, request), keeps=heard.is_archived)
    remarks = _remarks(outcome)
    if withheld:
        notes = prompt.notes([], [*remarks, _WITHHELD], request.now, request.zone)
        context.messages, context.notes = prompt.inject(request.messages, None, notes), notes
        context.notices.append(withheld)
        context.trail_id = write_trail(runtime, request, [], None, None)
    else:
        supply(runtime, request, context, remarks)
        context.notices += runtime.watch.notices(request.chat.owner)
    _note_prompt(runtime, request, context)
    return context


def _note_activity(runtime: Runtime, request: Request) -> None:
    """Before the message is queued for distilling. A command needs no model, and stops none."""
    if recording.is_command(request.chat, request.turn.text):
        return
    if request.turn.id or request.temporary:
        runtime.activity.asked(request.chat.owner, request.chat.id, request.answer_id)
    elif any(message["role"] == "assistant" for message in request.messages):
        # A script's chat, whose answer will not be reported.
        runtime.activity.chatted(0)
    else:
        runtime.activity.looked_up()


def _note_prompt(runtime: Runtime, request: Request, context: Context) -> None:
    if not (request.turn.id or request.temporary):
        return
    last = last_from_user(context.messages)
    asked = context.messages[last]
    # The next turn has this message without its notes.
    bare = with_text(asked, text_of(asked).removeprefix(f"{context.notes}\n\n"))
    setup = ChatSetup(request.model, request.num_ctx, request.options, request.tools)
    runtime.activity.last_prompt = LastPrompt(
        request.chat.owner, request.chat.id, setup, [*context.messages[:last], bare]
    )


def _hear(runtime: Runtime, request: Request, withheld: str | None) -> recording.Heard:
    if not (request.turn.id or request.temporary):
        return recording.Heard(None, None)
    typed = [text_of(message) for message in request.messages if message["role"] == "user"]
    earlier = request.messages[: last_from_user(request.messages)]
    situation = Situation(
        request.chat,
        request.turn.id,
        now=request.now,
        zone=request.zone,
        withheld=withheld,
        previous_message="".join(typed[-2:-1]),
        previous_answer=text_of(earlier[-1])
        if earlier and earlier[-1]["role"] == "assistant"
        else "",
        model=request.model,
        models=request.models,
        switch_on=request.reference,
        sky_link=request.sky_link,
        problems=runtime.watch.problems,
    )
    command = recording.command_in(request.chat, request.turn.text)
    if command and command.is_preview:
        with runtime.database.snapshot() as connection:
            outcome = catalogue.answer(connection, situation, request.turn.text, command)
            return recording.Heard(command, outcome)
    # A command is given up with its client, who is told that it was not run.
    lasting = nullcontext() if command and command.is_whole_message else to_the_end()
    with lasting, runtime.database.transaction() as connection:
        if request.turn.id:
            owners.register(connection, request.owner)
            owners.note_zone(connection, request.owner.id, request.zone)
            runtime.secrets.note(request.chat, request.secrets)
            reference_switch.follow(connection, request)
        return recording.hear(connection, request.turn, situation, request.secrets)


def _without_erased(runtime: Runtime, request: Request) -> list[ChatMessage]:
    """The chat still holds what was erased, and a model would bring it back in other words."""
    if len(request.messages) == 1:
        return request.messages
    with runtime.database.reading() as connection:
        eraser = tombstones.eraser(connection, request.chat.owner)
    return messages.scrub_history(request.messages, eraser.scrub)


def _remarks(outcome: Outcome | None) -> list[str]:
    if outcome is None or outcome.offers:
        return []
    return [_SAVED if outcome.remembered else _NOT_SAVED]


def _why_withheld(request: Request, answerer: models.Answerer) -> str | None:
    if request.shared:
        return "Memory is off here, because others can read this shared chat or channel"
    if not (answerer.is_local or request.allow_cloud):
        return f"No memory was sent, because {request.model} is not a local model"
    return None
