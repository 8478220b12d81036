"""Values as the page reads them."""

import base64
from datetime import datetime
from typing import Any

from numpy.typing import NDArray

from oogway.domain.archive import UNDATED


def minute(at: datetime) -> int:
    """Since 1970. The slider compares 100,000 of them at each step."""
    return min(int(at.timestamp() // 60), 2**31 - 1)


def known_minute(at: datetime | None) -> int | None:
    """For a time that is shown, and may be unknown."""
    return None if at is None or at == UNDATED else minute(at)


def column(values: NDArray[Any], type: str) -> dict[str, str]:
    """`type` is NumPy's name for it. The bytes are little-endian."""
    return {"type": type, "base64": base64.b64encode(values.astype(f"<{type}").tobytes()).decode()}
