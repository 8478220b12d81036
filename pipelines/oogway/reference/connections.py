"""Connections to other databases, which cannot write or wait long. No error holds a password."""

import math
import re

import psycopg
from psycopg import RawCursor
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from oogway.domain.errors import InvalidInputError, UnavailableError
from oogway.language.text import one_line
from oogway.store.database import Connection

_EXAMPLE = "postgresql://user:password@host:5432/database"
_NOT_AN_ADDRESS = (
    f"That is not a database address. Write it like {_EXAMPLE}, in quotes. "
    "In the password, write @ as %40, / as %2F and % as %25."
)
_DRIVER = re.compile(r"^postgres(?:ql)?\+\w+(?=://)")
_LONGEST_CONNECT_SECONDS = 10


def parts_of(url: str) -> dict[str, str]:
    # The driver's own complaints quote the address, and take a piece of a password for a host.
    try:
        parts = {
            k: str(v) for k, v in conninfo_to_dict(_DRIVER.sub("postgresql", url.strip())).items()
        }
    except (psycopg.ProgrammingError, UnicodeError):
        raise InvalidInputError(_NOT_AN_ADDRESS) from None
    is_garbled = "@" in parts.get("host", "") + parts.get("dbname", "")
    if not parts or is_garbled or not re.fullmatch(r"[\d,]*", parts.get("port", "")):
        raise InvalidInputError(_NOT_AN_ADDRESS)
    return parts


def place_of(url: str) -> str:
    """Which database it is, without who signs in."""
    parts = parts_of(url)
    server = ":".join(filter(None, [parts.get("host", "localhost"), parts.get("port")]))
    return f"{server}/{parts.get('dbname', '')}"


def connect(url: str, timeout_seconds: float, **settings: str) -> Connection:
    """A read-only connection. Its parameters are $1, $2, so a % in a name needs no care."""
    parts, limit = parts_of(url), f"{math.ceil(timeout_seconds * 1000)}"
    fixed = {
        "default_transaction_read_only": "on",
        "statement_timeout": limit,
        "idle_in_transaction_session_timeout": "60s",
        "jit": "off",
    }
    # They hold from the first statement on, and the last of two alike wins.
    options = [parts.get("options", ""), *(f"-c {k}={v}" for k, v in (settings | fixed).items())]
    parts |= {
        "options": " ".join(options).strip(),
        "connect_timeout": str(min(math.ceil(timeout_seconds), _LONGEST_CONNECT_SECONDS)),
        "application_name": "oogway",
        "client_encoding": "UTF8",
    }
    try:
        connection = Connection.connect(
            psycopg.conninfo.make_conninfo(**parts),
            autocommit=True,
            row_factory=dict_row,
            cursor_factory=RawCursor,
        )
    except psycopg.Error as error:
        raise UnavailableError(
            f"Cannot connect to {place_of(url)}: {reason_of(error)}. Check that PostgreSQL is "
            "running there, and the address, the user and the password."
        ) from None
    # A pooler in between may drop the options without a word.
    if connection.info.parameter_status("default_transaction_read_only") not in ("on", None):
        connection.close()
        raise UnavailableError(
            f"The connection to {place_of(url)} cannot be made read-only. "
            "Connect to PostgreSQL itself, and not through a pooler."
        )
    return connection


def reason_of(error: psycopg.Error) -> str:
    line = error.diag.message_primary or str(error).strip().partition("\n")[0]
    return one_line(re.sub(r"^.*(?:FATAL|failed): +", "", line), 200).rstrip(".")
