"""Where gathered passages lie in their chats, so that each can draw on the turns around it."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from oogway.store.surroundings import Glimpse

# A value for each passage, or a row of them. No value is negative.
Column = NDArray[np.float64]

# No feature looks further than this many turns.
REACH = 5
_PLACES_IN_A_CHAT = 2**32


class Layout:
    """Lays all turns on one line, with empty slots between chats and for turns not gathered."""

    def __init__(self, passages: Sequence[Glimpse]) -> None:
        numbers: dict[str | int, int] = {}
        # A memory is a chat of its own.
        self._chats = np.array(
            [numbers.setdefault(p.chat_id or p.id, len(numbers)) for p in passages]
        )
        self.places = np.array([passage.place for passage in passages])
        turns, turn = np.unique(self._chats * _PLACES_IN_A_CHAT + self.places, return_inverse=True)
        self._slots = np.diff(turns, prepend=-_PLACES_IN_A_CHAT).clip(max=REACH + 1).cumsum()[turn]

    def around(self, values: Column, shares: Mapping[int, float]) -> Column:
        """The best of the turns at these distances, each times its share. Earlier is negative."""
        line = _best(values, self._slots)
        best: Column = np.max(
            [line[self._slots + k] * share for k, share in shares.items()], axis=0
        )
        return best

    def of_chat(self, values: Column) -> Column:
        best: Column = _best(values, self._chats)[self._chats]
        return best

    def first(self, flags: Column) -> Column:
        """The flags that no earlier turn of the chat has."""
        earliness = flags * (self.places.max() + 1 - self.places)[:, None]
        return np.where(earliness == self.of_chat(earliness), flags, 0)


def _best(values: Column, groups: NDArray[np.int64]) -> Column:
    best = np.zeros((groups.max() + REACH + 1, *values.shape[1:]))
    held = values.nonzero()
    np.maximum.at(best, (groups[held[0]], *held[1:]), values[held])
    return best
