"""The plugin's part in one `/erase confirm`: Open WebUI's own copy, and the word on how it went."""

import logging

from functions.src.client import ServiceError, ServiceValves
from functions.src.copies import reach_all_chats, show_anew
from functions.src.tickets import answering_chats, make_due, note_change, open_ticket, post_ticket

log = logging.getLogger("oogway")


class Erasure:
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
