"""Which known terms a misspelt one may stand for."""

from collections.abc import Iterable

# Letters whose stroke Unicode does not count as an accent, and what people type for them.
STROKED, UNSTROKED = "łøđħı", "lodhi"
# In a shorter term, one slip already gives another word.
_LENGTH_FOR_ONE_SLIP = 4
_LENGTH_FOR_TWO_SLIPS = 6


def near(term: str, known: Iterable[str]) -> dict[str, int]:
    """With the number of slips to each. A number is never taken for another."""
    allowed = (len(term) >= _LENGTH_FOR_ONE_SLIP) + (len(term) >= _LENGTH_FOR_TWO_SLIPS)
    if not allowed or any(map(str.isdigit, term)):
        return {term: 0}
    letters = set(term)
    likely = (
        other
        for other in known
        if abs(len(other) - len(term)) <= allowed and len(letters.difference(other)) <= allowed
    )
    return {other: count for other in likely if (count := slips(term, other)) <= allowed}


def is_surely_meant(typed: str, known: str) -> bool:
    """Stricter than `near`, for a word that may as well be right and merely new."""
    known = known.translate(str.maketrans(STROKED, UNSTROKED))
    if len(typed) > _LENGTH_FOR_ONE_SLIP:
        return slips(typed, known) <= 1 + (len(typed) > _LENGTH_FOR_TWO_SLIPS + 1)
    # "Bank" is not "band", but "pmup" is "pump".
    return sorted(typed) == sorted(known) and slips(typed, known) <= 1 and len(typed) > 3


def slips(one: str, other: str) -> int:
    """How many letters were added, dropped, changed, or swapped with a neighbour."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one):
        above, row = rows[-1], [i + 1]
        for j, facing in enumerate(other):
            least = min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != facing))
            if i and j and (letter, one[i - 1]) == (other[j - 1], facing):
                least = min(least, rows[-2][j - 1] + 1)
            row.append(least)
        rows.append(row)
    return rows[-1][-1]
