"""Any typed word to its sounds: slang, then CMUdict, then respellings and word parts, then a guess."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from data import read_list
from engine.limits import MAX_WORD_LETTERS
from engine.phonetics import derivation, respellings
from engine.phonetics.dictionary import Dictionary
from engine.phonetics.guesser import Guesser
from engine.phonetics.numbers import number_readings
from engine.phonetics.syllables import count_syllables
from engine.text.letters import in_other_script, plain

CACHED_WORDS = 20_000
_SLANG_ZIPF = 3.5
_LETTER_NAMES = {"a": "EY1", "n": "EH1 N"}


class Entry(NamedTuple):
    variants: tuple[str, ...]  # ARPAbet, the likeliest first; one empty string for a word left silent
    guessed: bool = False


SILENT = Entry(("",))


def spell(word: str) -> str:
    """The typed word as the lexicon looks it up."""
    return plain(word).lower().replace("é", "e")


@cache
def weak_classes() -> dict[str, int]:
    """The words that lose their stress in a bar, each with the number of its class, from 1."""
    classes = [line.split()[1:] for line in read_list("weak_words.txt")]
    return {word: number for number, words in enumerate(classes, 1) for word in words}


class Lexicon:
    def __init__(self) -> None:
        self.dictionary = Dictionary()
        self._guesser = Guesser()
        self._slang = dict(line.split(": ") for line in read_list("slang.txt"))
        self._find = lru_cache(CACHED_WORDS)(self.dictionary.find)
        self.pronounce = lru_cache(CACHED_WORDS)(self._pronounce)

    def listed(self, word: str) -> tuple[str, ...]:
        """CMUdict's own pronunciations of a lower-case word."""
        return listing.variants if (listing := self._find(word)) else ()

    def zipf(self, word: str) -> float:
        if listing := self._find(word):
            return listing.zipf
        return _SLANG_ZIPF if word in self._slang else 0.0

    def slang_words(self) -> list[str]:
        """The slang that has a sound of its own, rather than standing for other words."""
        return [word for word, readings in self._slang.items() if readings.isupper()]

    def is_weak(self, word: str) -> bool:
        return word in weak_classes()

    def _pronounce(self, word: str) -> Entry:
        """`word` is one token as typed."""
        typed = plain(word)
        if len(typed) > MAX_WORD_LETTERS or in_other_script(word):
            return SILENT
        spelling = spell(typed)
        if typed in self._slang:
            return self._say(self._slang[typed].split("|"))
        if re.fullmatch(r"[a-z]([.-][a-z])+", spelling):
            return self._spelled_out(spelling[::2])
        if "é" in typed.lower() and (entry := self._accented(typed.lower())):
            return entry
        initials = re.fullmatch(r"([A-Z]{2,3}|[A-Z]{4}(?<![AEIOU]..)(?<![AEIOU].))('?s)?", typed)
        if initials and not self._known(spelling) and not self._known(initials[1].lower()):
            return self._pronounce(".".join(initials[1]) + ("'s" if initials[2] else ""))
        return self._known(spelling) or self._unknown(spelling)

    def _say(self, readings: Iterable[str]) -> Entry:
        """Each reading is ARPAbet, or words to pronounce in turn."""
        said = (r if r.isupper() else " ".join(self.pronounce(w).variants[0] for w in r.split()) for r in readings)
        return Entry(tuple(dict.fromkeys(" ".join(phones.split()) for phones in said)))

    def _known(self, word: str) -> Entry | None:
        """Slang and dictionary words, also with a dropped g or -a for -er."""
        if word in self._slang:
            return self._say(self._slang[word].split("|"))
        listing = self._find(word)
        zipf, ordinary = (listing.zipf, listing.ordinary) if listing else (-1, False)
        if dropped := re.fullmatch(r"(.{2,}in)('?)", word):
            full = self._find(dropped[1] + "g")
            if full and (dropped[2] or (full.zipf > zipf and not ordinary)):
                return Entry(tuple(re.sub("NG$", "N", phones) for phones in full.variants))
        if (softened := re.fullmatch(r"(.{3,})(?:ah?|uh)([sz]?)", word)) and zipf < 3:
            full = self._find(softened[1] + "er")
            if full and full.ordinary and full.zipf > zipf and not ordinary:
                phones = re.sub("ER0$", "AH0", full.variants[0])
                return Entry((derivation.plural(phones) if softened[2] else phones,))
        if listing and count_syllables(listing.variants[0]):
            return Entry(listing.variants)
        return None

    def _commonest(self, spellings: Iterable[str]) -> Entry | None:
        known = [word for word in dict.fromkeys(spellings) if self._known(word)]
        return self._known(max(known, key=self.zipf)) if known else None

    def _part(self, word: str) -> tuple[str, float] | None:
        """A word fit to build another from: no obscure name."""
        listing = self._find(word)
        fit = word in self._slang or (listing and (listing.ordinary or listing.zipf >= 3.5))
        entry = self._known(word) if fit else None
        return (entry.variants[0], self.zipf(word)) if entry else None

    def _accented(self, typed: str) -> Entry | None:
        """A final é is sounded, even where the bare spelling is another word: rosé, résumé."""
        if not (match := re.fullmatch(r"(.+)ée?(s?)", typed)):
            return None
        bare = self.pronounce(spell(typed))
        if sounded := tuple(phones for phones in bare.variants if re.search(r"EY\d( Z)?$", phones)):
            return Entry(sounded, bare.guessed)
        stem = re.sub(r" (IY|AH)0$", "", self.pronounce(spell(match[1]) + "e").variants[0])
        return Entry((stem.replace("1", "2") + " EY1" + (" Z" if match[2] else ""),), guessed=True)

    def _spelled_out(self, letters: str) -> Entry:
        names = [_LETTER_NAMES.get(letter) or self.listed(letter)[0] for letter in letters]
        return Entry((" ".join([*(name.replace("1", "2") for name in names[:-1]), names[-1]]),))

    def _unknown(self, word: str) -> Entry:
        if readings := number_readings(word):
            return self._say(readings)
        if swear := respellings.uncensored(word):
            return self.pronounce(swear)
        if re.search(r"[^a-z']", word):
            return self._with_signs(word)
        if entry := self._commonest(chain(respellings.unstretched(word), respellings.with_apostrophe(word))):
            return entry
        if word != (tidy := re.sub(r"(.)\1{2,}", r"\1\1", word).strip("'")):
            return self.pronounce(tidy) if tidy else SILENT
        return self._derived(word)

    def _with_signs(self, word: str) -> Entry:
        """Digits and signs stand for letters, are markup, or join separate words."""
        bare = re.sub(r"[*_|~]", "", word)
        if entry := self._commonest([bare, *respellings.without_stand_ins(word)]):
            return entry
        if bare != word:
            return self.pronounce(bare)
        if owner := re.fullmatch(r"(.+)'s", word):
            return self._plural(owner[1])
        if re.fullmatch(r"[a-z$]*[a-z][a-z$]*", word):
            return self.pronounce(word.replace("$", "s"))
        parts = re.findall(r"[a-z]+(?:'[a-z]+)?|\d+s?\b|\d+|&", word)
        said = (
            self._spelled_out(p) if re.fullmatch("[a-z]|[b-df-hj-np-tv-xz]+", p) else self.pronounce(p) for p in parts
        )
        entries = [] if parts == [word] else list(said)
        return Entry((" ".join(entry.variants[0] for entry in entries).strip(),), any(e.guessed for e in entries))

    def _plural(self, stem: str) -> Entry:
        entry = self.pronounce(stem)
        return Entry((derivation.plural(entry.variants[0]),), entry.guessed) if entry.variants[0] else SILENT

    def _derived(self, word: str) -> Entry:
        stem = re.sub(r"'?[sz]$", "", word)
        if stem != word and (self._part(stem) or "'" in word[-2:] or not re.search("[aeiouy]", stem)) and stem:
            return self._plural(stem)
        if not re.search("[aeiouy]", word):
            return self._spelled_out(word.replace("'", ""))
        if word.endswith("in") and (phones := derivation.by_affix(word + "g", self._part)):
            return Entry((re.sub("NG$", "N", phones),), guessed=True)
        for form in (word,) if word.endswith("ss") else dict.fromkeys((stem, word)):
            if phones := derivation.by_affix(form, self._part) or derivation.by_compound(form, self._part):
                return Entry((phones if form == word else derivation.plural(phones),), guessed=True)
        letters = word.replace("'", "")
        return Entry((self._guesser.guess(letters) or self._spelled_out(letters).variants[0],), guessed=True)
