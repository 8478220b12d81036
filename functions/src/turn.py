"""One answer from start to end. The filter and the pipe share it, so nothing is done twice."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from open_webui.models.chats import Chats
from pydantic import BaseModel, Field

from functions.src.chats import (
    UNSAVED_MARK,
    as_turn,
    follows_private,
    rewrite,
    saved_message,
    source_ids,
    source_name,
    words_of,
)
from functions.src.client import (
    PATIENCE_SECONDS,
    TOO_LONG,
    Json,
    Pictures,
    ServiceError,
    ServiceValves,
    call_service,
    in_background,
    is_too_long,
    log,
)
from functions.src.commands import Typed
from functions.src.copies import reach_all_chats, show_anew
from functions.src.outbox import (
    Courier,
    answering_chats,
    has_erasure_waiting,
    make_due,
    note_change,
    open_ticket,
    post_ticket,
)

Emitter = Callable[[Json], Awaitable[None]] | None
UNAVAILABLE = (
    "(Your long-term memory is unavailable right now. If asked about earlier chats, or to "
    "remember something, say so. Do not guess.)"
)
_COPY_WAITS = "Open WebUI's own copy of your chats still holds what you erased"
_SLOW_COMMAND_SECONDS = 3600


class CloudValves(BaseModel):
    allow_cloud_models: bool = Field(
        False, description="Also send my memory to models that do not run on this machine."
    )


def turns_of(request: Any) -> dict[str | None, "Turn"]:
    """The request's turns by answer id. Metadata would not do: each tool round gets a new copy."""
    if not hasattr(request.state, "oogway_turns"):
        request.state.oogway_turns = {}
    turns: dict[str | None, Turn] = request.state.oogway_turns
    return turns


class Turn:
    def __init__(self, facts: Json, valves: ServiceValves, courier: Courier, emit: Emitter) -> None:
        self.is_saved: bool = facts.pop("is_saved")
        self.facts = facts
        # What the service last gave; empty if it could not be reached.
        self.context: Json = {}
        # The answer to a command, which takes the place of the model's.
        self.reply: str | None = None
        # Set by the filter, whose outlet can change the text that is shown.
        self.has_outlet = False
        # What the model has said in all tool rounds so far.
        self.spoken: list[str] = []
        self._valves, self._courier, self._emit = valves, courier, emit
        self._notes = ""
        self._shown: list[str] = []
        self.notices: list[str] = []
        self._final_text: str | None = None
        self._ticket: Path | None = None
        if self.is_saved:
            ids = [facts["user_message_id"], facts["answer_id"]]
            order = {name: facts[name] for name in ("chat_id", "owner", "origin")}
            self._ticket = open_ticket(order | {"missed": ids})
        # Open WebUI keeps nothing of an exchange over the API. The installer's check is none.
        self._is_only_here = False
        self._asked_at = datetime.now(UTC).isoformat()
        self._is_marked = self._is_delivered = False
        self._erasure: _Erasure | None = None
        self._typed = Typed(facts["user_text"])
        if self._typed.erases:
            self._erasure = _Erasure(
                valves, facts["owner"], facts["chat_id"] if self.is_saved else ""
            )
        # Stop and a model's failure skip every later hook, but they do end this task.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: in_background(self._after_all()))

    async def prepare(self, messages: list[Json], metadata: Json, about_model: Json) -> list[Json]:
        """The messages with identity and memory. Runs again before every tool round."""
        messages = [_without(message, self._notes) for message in messages]
        self.facts |= about_model
        self._is_only_here = not (self.is_saved or self.facts.get("temporary"))
        saved = await self._saved_answer()
        self._shown = source_ids([*(metadata.get("sources") or []), *(saved.get("sources") or [])])
        pictures = Pictures()
        request = self.facts | {"messages": pictures.left_out(messages), "shown": self._shown}
        await self._announce()
        patience = _SLOW_COMMAND_SECONDS if self._typed.policy.is_slow else PATIENCE_SECONDS
        try:
            self.context = await call_service(self._valves, "context", request, patience)
        except ServiceError as error:
            self.context, self._notes = {}, UNAVAILABLE
            # What the service refuses now, it would refuse later.
            self._is_only_here &= error.status not in (413, 422)
            is_in_doubt = self._erasure is not None and error.may_have_run
            self.reply = self._typed.reply_while_down(may_have_run=error.may_have_run)
            fate = "" if is_in_doubt else await self._fate()
            await self.report([f"Memory is unavailable.{fate} {error}"])
            return _with_note(messages, UNAVAILABLE)
        self._notes, self.reply = self.context["notes"], self.context["reply"]
        if self._erasure and self.reply is not None:
            self.reply += await self._erasure.reach_the_copy()
        waits = [_COPY_WAITS] if has_erasure_waiting(self.facts["owner"]) else []
        await self.report([*self.context["notices"], *waits])
        if self._erasure and not self.notices and self._emit:
            await self._emit({"type": "status", "data": {"done": True, "hidden": True}})
        return pictures.put_back(self.context["messages"])

    async def finish(self, text: str, *, finished: bool = True) -> str:
        """Archive the answer, show its sources, and return it with its final markers."""
        if self._final_text is None:
            self._final_text = text
            try:
                self._is_delivered = await self._settle(text, finished)
            finally:
                self._close_ticket()
            await self._offer()
        return self._final_text

    async def before_the_end(self, chunk: str | bytes) -> str:
        """An API client has no status line, so a chunk tells it of an exchange that was missed."""
        is_last = chunk.strip() in ("data: [DONE]", b"data: [DONE]")
        if not is_last or self.facts.get("origin") != "api":
            return ""
        await asyncio.shield(in_background(self._finish_spoken()))
        told = {"id": self.facts["answer_id"], "object": "chat.completion.chunk"}
        told |= {"created": int(time.time()), "model": self.facts["model"]}
        told |= {"choices": [{"index": 0, "delta": {}}], "oogway_notices": self.notices}
        return "" if self._is_delivered else f"data: {json.dumps(told)}\n\n"

    async def _finish_spoken(self) -> None:
        await self.finish("".join(self.spoken))

    async def report(self, notices: list[str]) -> None:
        """Open WebUI shows only the latest status, so each one repeats those before it."""
        new = [notice for notice in notices if notice not in self.notices]
        self.notices += new
        if new and self._emit:
            status = {"description": " · ".join(self.notices), "done": True}
            await self._emit({"type": "status", "data": status})

    async def _announce(self) -> None:
        if self._emit and self.facts.get("temporary") and not self._is_marked:
            self._is_marked = self.facts["chat_id"].startswith(("temporary:", "local:"))
            if self._is_marked:
                await self._emit({"type": "status", "data": UNSAVED_MARK})
        if self._emit and self._erasure:
            status = {"description": "Erasing. This can take a few minutes", "done": False}
            await self._emit({"type": "status", "data": status})

    def _keep_for_later(self, answer: Json | None = None) -> bool:
        """Puts an exchange over the API into the outbox. False if it cannot be kept."""
        facts, question_id = self.facts, self.facts["user_message_id"]
        turns = [{"id": question_id, "role": "user", "text": facts["user_text"]}]
        turns[0]["at"] = self._asked_at
        if any(is_too_long(turn["text"]) for turn in (turns[0], answer) if turn):
            return False
        if answer:
            about = {"id": facts["answer_id"], "role": "assistant", "parent_id": question_id}
            about |= {"model": facts.get("model"), "at": datetime.now(UTC).isoformat()}
            turns.append(about | answer)
        names = ("owner", "owner_email", "owner_name", "chat_id", "origin")
        exchange = {name: facts[name] for name in names} | {"turns": turns}
        is_kept = post_ticket({"exchange": exchange | {"missed": [turn["id"] for turn in turns]}})
        self._courier.wake()
        return is_kept

    def _is_a_command(self) -> bool:
        return bool(self.reply) or self._typed.is_lost_if_missed

    async def _fate(self) -> str:
        """What becomes of a message that the service has missed."""
        if self._is_a_command():
            return " The command was not run."
        if self.facts.get("temporary"):
            return ""
        messages = await Chats.get_messages_map_by_chat_id(self.facts["chat_id"]) or {}
        if follows_private(messages, self.facts["user_message_id"]):
            return " This exchange will not be saved, because of /private."
        if is_too_long(self.facts["user_text"]):
            return f" This message will not be saved: {TOO_LONG}."
        # The question goes in at once, since the model may fail too.
        if self._ticket or (self._is_only_here and self._keep_for_later()):
            return " This exchange will be saved later."
        return " This exchange will not be saved."

    async def _settle(self, text: str, finished: bool) -> bool:
        if self.reply is not None:
            self._final_text = self.reply
            return True
        answer = {"text": text, "finished": finished}
        if not self.context:
            if self._is_only_here and not self._is_a_command() and not self._keep_for_later(answer):
                await self.report(["This answer was not saved"])
            return False
        if self.is_saved:
            self._shown = source_ids((await self._saved_answer()).get("sources"))
        request = self.facts | answer | {"shown": self._shown}
        request |= {"trail_id": self.context["trail_id"], "sources": self.context["sources"]}
        request["portrait"] = self.context.get("portrait", [])
        route = "citations" if self.facts.get("temporary") else "exchanges"
        try:
            settled = await call_service(self._valves, route, request)
        except ServiceError as error:
            await self._show(self.context["sources"])
            if is_too_long(text) and route == "exchanges":
                await self.report([f"This answer was not saved: {TOO_LONG}"])
            elif self._ticket or (self._is_only_here and self._keep_for_later(answer)):
                await self.report([f"This answer will be saved later. {error}"])
            elif route == "exchanges" and self.facts.get("user_message_id"):
                await self.report([f"This answer was not saved. {error}"])
            return False
        self._final_text = settled["text"]
        await self._show(settled["sources"])
        await self.report(settled["notices"])
        return True

    async def _after_all(self) -> None:
        if self.is_saved and self._final_text is None:
            await self._finish_from_saved()
        else:
            # Open WebUI's own follow-ups, where they are on, have just taken the offers' place.
            await self._offer()
        if self._erasure:
            await self._erasure.end()
            self._courier.wake()

    async def _offer(self) -> None:
        """Show the messages that the owner can send with one click."""
        if not (offers := self.context.get("offers")):
            return
        if self.is_saved and (await self._saved_answer()).get("followUps") != offers:
            await self._change_saved_answer({"followUps": offers})
        if self._emit:
            await self._emit({"type": "chat:message:follow_ups", "data": {"follow_ups": offers}})

    async def _finish_from_saved(self) -> None:
        answer = {"role": "assistant"} | await self._saved_answer()
        said = as_turn("", answer)
        final = await self.finish(said["text"], finished=said["finished"])
        if final != said["text"] and self._emit:
            rewrite(answer, final)
            change: Json = {name: answer[name] for name in ("content", "output") if name in answer}
            await self._change_saved_answer(change)
            shown = {"messages": [change | {"id": self.facts["answer_id"]}]}
            await self._emit({"type": "chat:outlet", "data": shown})

    async def _change_saved_answer(self, change: Json) -> None:
        await Chats.upsert_message_to_chat_by_id_and_message_id(
            self.facts["chat_id"], self.facts["answer_id"], change
        )

    async def _saved_answer(self) -> Json:
        if not self.is_saved:
            return {}
        return await saved_message(self.facts["chat_id"], self.facts["answer_id"])

    async def _show(self, sources: list[Json]) -> None:
        cards = {
            source["key"]: {
                "source": {"id": source["key"], "name": source_name(source)},
                "document": [source["markdown"]],
                "metadata": [{"source": source["key"]}],
            }
            # Open WebUI numbers them as they come.
            for source in sorted(sources, key=lambda source: source["marker"])
        }
        if cards.keys() & self._shown and self.is_saved:
            # A continued answer has these already, and may only now have cited them.
            old = (await self._saved_answer()).get("sources") or []
            new = [cards.get((card.get("source") or {}).get("id"), card) for card in old]
            await self._change_saved_answer({"sources": new})
        for key, card in cards.items():
            if self._emit and key not in self._shown:
                await self._emit({"type": "source", "data": card})

    def _close_ticket(self) -> None:
        if self._ticket and self._is_delivered:
            self._ticket.unlink(missing_ok=True)
        elif self._ticket:
            make_due(self._ticket)
        self._courier.wake()


class _Erasure:
    """The plugin's part in a confirmed erasure: Open WebUI's own copy, and the report on it."""

    def __init__(self, valves: ServiceValves, owner: str, chat_id: str) -> None:
        """`chat_id` is empty where Open WebUI has not saved the chat."""
        self._valves, self._owner, self._chat_id = valves, owner, chat_id
        # Written before the service is asked, so that no outage or restart can come between.
        self._ticket = open_ticket({"erasures_of": owner})
        self._was_tried = False

    async def reach_the_copy(self) -> str:
        """Returns what the reply is to say of it."""
        try:
            changed = await reach_all_chats(self._valves, self._owner, self._chat_id)
        except Exception as error:
            log.exception("Could not erase from Open WebUI's copy")
            self._was_tried = True
            post_ticket({"erasures_of": self._owner})
            # The database's own message may quote the very words.
            why = error if isinstance(error, ServiceError) else "Open WebUI's log says why."
            return f"\n\n**Open WebUI's own copy is not erased yet.** I keep trying. {why}"
        self._was_tried = True
        if changed is None:
            return ""
        # An answer that is being written may still repeat the words.
        for chat_id in answering_chats():
            note_change(chat_id)
        chats = "1 chat" if changed == 1 else f"{changed:,} chats"
        return f"\n\nIt is gone from Open WebUI's own copy too: {chats} changed."

    async def end(self) -> None:
        """Once the reply is complete, whatever became of it."""
        if self._ticket and self._was_tried:
            self._ticket.unlink(missing_ok=True)
        elif self._ticket:
            make_due(self._ticket)
        # A temporary chat would be lost by loading it again.
        if self._was_tried and self._chat_id:
            await show_anew(self._owner, self._chat_id)


def _reworded(message: Json, text: str) -> Json:
    content = message.get("content")
    if not isinstance(content, list):
        return message | {"content": text}
    others = [part for part in content if part.get("type") != "text"]
    return message | {"content": [{"type": "text", "text": text}, *others]}


def _without(message: Json, notes: str) -> Json:
    """Take out what an earlier tool round put in."""
    if notes and message.get("role") == "user" and notes in (words := words_of(message)):
        return _reworded(message, words.replace(f"{notes}\n\n", "", 1))
    return message


def _with_note(messages: list[Json], note: str) -> list[Json]:
    last = max((i for i, m in enumerate(messages) if m.get("role") == "user"), default=None)
    return [
        _reworded(message, f"{note}\n\n{words_of(message)}") if i == last else message
        for i, message in enumerate(messages)
    ]
