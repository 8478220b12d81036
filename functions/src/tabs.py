"""What each browser tab last showed of the Reference switch, to tell turning it off from a reset.

Open WebUI resets the switch in a new tab, in a fork and on a change of model, and reports that as
it does a deliberate off. This is kept in memory, since a tab's session ends with the process too.
"""

from typing import NamedTuple

from functions.src.client import Json

SWITCH_ID = "oogway_reference"
_MOST_TABS = 1000


class _Seen(NamedTuple):
    # The chat and its models.
    place: tuple[object, ...]
    question_id: object
    hold: bool | None


_last_seen: dict[str, _Seen] = {}


def switch_facts(metadata: Json) -> Json:
    """`hold_reference` is true while the switch is on, and false when it was just turned off."""
    is_on = SWITCH_ID in (metadata.get("filter_ids") or [])
    if not (tab := metadata.get("session_id")):
        return {"reference": is_on}
    place = (metadata.get("chat_id"), (metadata.get("user_message") or {}).get("models"))
    question_id, last = metadata.get("user_message_id"), _last_seen.pop(tab, None)
    hold = True if is_on else None
    if last and last.place == place and not is_on:
        # Models that answer side by side each bring the same question.
        was_on = last.hold or (last.hold is False and last.question_id == question_id)
        hold = False if was_on else None
    _last_seen[tab] = _Seen(place, question_id, hold)
    if len(_last_seen) > _MOST_TABS:
        del _last_seen[next(iter(_last_seen))]
    return {"reference": is_on, "hold_reference": hold}
