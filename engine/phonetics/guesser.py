"""The last resort: a letter-to-sound model."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from data import DATA

if TYPE_CHECKING:
    import sosap

_GUESSES = 10


def without_stray_stress(phones: str) -> str:
    """CMUdict stresses the last vowel of some words, such as promo and hockey, that nobody rhymes on."""
    return re.sub(r"(?<=1 )((?:[A-Z]+ ){0,2}(?:IY|OW|AH|AA))2( Z)?$", r"\g<1>0\2", phones)


class Guesser:
    @cached_property
    def _model(self) -> "sosap.Model":
        import sosap

        return sosap.Model(str(DATA / "guesser.fst"))

    def guess(self, letters: str) -> str:
        """Phones with one primary stress for lower-case ASCII letters; empty if no vowel can be heard."""
        guesses = [" ".join(phones) for phones in self._model.phoneticize_sampling(letters, nbest=_GUESSES, beam=500)]
        for phones in guesses:
            if phones.count("1") == 1:
                return without_stray_stress(phones)
        voiced = next((phones for phones in guesses if re.search(r"\d", phones)), "")
        return re.sub(r"\d", "1", voiced.replace("1", "2"), count=1)
