"""What recent answers were given, and how often each star has been."""

from datetime import UTC, datetime, timedelta
from typing import Any

from oogway.language.text import one_line
from oogway.observatory.views.packing import minute
from oogway.store import star_lookup
from oogway.store.database import Connection

_ANSWERS = 8


def view(connection: Connection, owner: str, last_minute: int | None) -> dict[str, Any]:
    until = None
    if last_minute is not None:
        until = datetime.fromtimestamp(0, UTC) + timedelta(minutes=last_minute + 1, microseconds=-1)
    return {
        "answers": [
            vars(answer) | {"at": minute(answer.at), "question": one_line(answer.question, 160)}
            for answer in star_lookup.answers(connection, owner, until, _ANSWERS)
        ],
        "uses": star_lookup.uses(connection, owner, until),
    }
