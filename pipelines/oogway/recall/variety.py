"""Reorders the head of a ranking, so that its first places do not all say one thing."""

from functools import cache

from oogway.domain.items import Scored

PLACES = 10
# In the units of a score, for the very words of an earlier pick.
# It starts to apply where half of the words are the same.
_COPY = 3.0
# For having all of the question's words, if no earlier pick has any of them.
_NEW_WORDS = 3.0


def spread(ranked: list[Scored]) -> list[Scored]:
    words = cache(lambda n: frozenset(ranked[n].item.text.casefold().split()))
    left = list(range(len(ranked)))
    picked: list[Scored] = []
    picked_words: list[frozenset[str]] = []
    covered: set[int] = set()
    shares = {word: share for scored in ranked for word, share in scored.words.items()}
    while left and len(picked) < PLACES:
        uncovered = sum(shares[word] for word in shares.keys() - covered) if picked else 0
        best, best_score = left[0], float("-inf")
        for n in left:
            scored = ranked[n]
            if scored.score + _NEW_WORDS * uncovered <= best_score:
                break
            new = sum(share for word, share in scored.words.items() if word not in covered)
            score = scored.score + _NEW_WORDS * new * bool(picked)
            if score > best_score:
                score -= _COPY * max((_sameness(words(n), w) for w in picked_words), default=0)
                best, best_score = (n, score) if score > best_score else (best, best_score)
        left.remove(best)
        picked.append(ranked[best])
        picked_words.append(words(best))
        covered.update(ranked[best].words)
    return picked + [ranked[n] for n in left]


def _sameness(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return max(2 * shared / (len(one) + len(other) - shared or 1) - 1, 0)
