"""The log. It holds none of the owner's words, so that erasure need not reach it."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from typing import Any

from oogway.launch.files import log_file
from oogway.launch.settings import Settings


class WithoutMessages(logging.Formatter):
    """An exception's message may quote a row or a request, so only its type and place are kept."""

    def formatException(self, ei: Any) -> str:
        told, error, seen = [], ei[1], set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            told.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(reversed(told))


def start(settings: Settings) -> None:
    handler = RotatingFileHandler(
        log_file(settings, "oogway"), maxBytes=2_000_000, backupCount=2, delay=True
    )
    handler.setFormatter(WithoutMessages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
