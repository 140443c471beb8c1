"""Hashes by which a copy of a text can be spotted without keeping the text."""

from hashlib import blake2b

from engine.results import Analysis

_RUN_WORDS = 4


def fingerprint(analysis: Analysis) -> frozenset[int]:
    """A 63-bit hash of each run of four words, by sound, so that respelling or re-breaking a copy does not hide it."""
    words = [word.phones.replace("IH0 NG", "IH0 N") for bar in analysis.bars for word in bar.words if word.phones]
    runs = ("|".join(words[at : at + _RUN_WORDS]) for at in range(max(len(words) - _RUN_WORDS + 1, 1)))
    return frozenset(int.from_bytes(blake2b(run.encode(), digest_size=8).digest()) >> 1 for run in runs)
