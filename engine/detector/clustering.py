"""From the chance that each pair of words rhymes to families that one weak link cannot join."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

from engine.detector.passage import NEARBY_BARS

Pair = tuple[int, int]
LIKELY = 0.25  # a pair this likely proposes to join its two families
_AGREEMENT = 0.22  # the mean chance between the two families, around that pair, that lets it
_UNLIKELY_ENDINGS = 0.1  # two nearby endings this unlikely to rhyme count several times against it
_ENDINGS_WEIGHT = 4


def _around(family: list[int], word: int) -> list[int]:
    """The word and its neighbours in its family. Hearing no more than these keeps a long family cheap."""
    if len(family) <= 2:
        return family
    at = bisect_left(family, word)
    return family[max(at - 1, 0) : at + 2]


def cluster(
    proposals: Iterable[Pair], chance: Mapping[Pair, float], bar_of: list[int], endings: set[int]
) -> dict[int, list[int]]:
    """Average-link clustering, the likeliest proposal first. Each word that rhymes maps to its family, in order."""
    families: dict[int, list[int]] = {}
    for a, b in proposals:
        one, other = families.get(a), families.get(b)
        if one is None and other is None:
            families[a] = families[b] = [a, b]
            continue
        if one is other:
            continue
        one, other = one or [a], other or [b]
        total, count = 0.0, 0
        for x in _around(one, a):
            for y in _around(other, b):
                if -NEARBY_BARS <= bar_of[x] - bar_of[y] <= NEARBY_BARS or (x == a and y == b):
                    heard = chance.get((x, y) if x < y else (y, x), 0.0)
                    total += heard
                    count += 1 if heard > _UNLIKELY_ENDINGS or x not in endings or y not in endings else _ENDINGS_WEIGHT
        if total > _AGREEMENT * count:
            if len(one) < len(other):
                one, other = other, one
            one += other
            one.sort()
            families[a] = families[b] = one
            for word in other:
                families[word] = one
    return families
