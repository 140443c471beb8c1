"""How a word is heard, and teaching another way."""

import re
from collections.abc import Mapping

from engine.detector.sounds import Ear, Sound
from engine.limits import MAX_TOPIC_CHARACTERS, MAX_WORD_LETTERS, Refusal
from engine.phonetics.spelling import respell
from engine.phonetics.syllables import count_syllables, rhyming_part
from engine.results import Hearing
from engine.text.markup import rapped_text
from engine.text.reader import tokens_of

_MOST_SYLLABLES = 12


def hear_phrase(phrase: str, ear: Ear, taught: Mapping[str, str]) -> list[Sound]:
    """The sounded words of a short phrase; at least one."""
    if len(phrase) > MAX_TOPIC_CHARACTERS:
        raise Refusal(f"That is over the limit of {MAX_TOPIC_CHARACTERS} characters: give me a word or a short phrase.")
    tokens = tokens_of(rapped_text(phrase)[0]) or tokens_of(phrase)
    sounds = [sound for token in tokens if (sound := ear.hear_taught(token, taught)).syllables]
    if not sounds:
        raise Refusal(f"I heard no word there: give me one in Latin letters, up to {MAX_WORD_LETTERS} of them.")
    return sounds


def hear(phrase: str, ear: Ear, taught: Mapping[str, str]) -> Hearing:
    sounds = hear_phrase(phrase, ear, taught)
    return Hearing(
        " ".join(sound.spelling for sound in sounds),
        " ".join(sound.phones for sound in sounds),
        " ".join(respell(sound.phones) for sound in sounds),
        any(sound.guessed for sound in sounds),
    )


def teach(word: str, ear: Ear, sounds_like: str | None, rhymes_with: str | None) -> Hearing:
    usual = hear(word, ear, {})
    if " " in usual.spelling:
        raise Refusal("I learn one word at a time: give me a single word, then what it sounds like or rhymes with.")
    if bool(sounds_like) == bool(rhymes_with):
        raise Refusal("Tell me either what the word sounds like or what it rhymes with.")
    phones = hear(sounds_like or rhymes_with or "", ear, {}).phones
    if count_syllables(phones) > _MOST_SYLLABLES:
        raise Refusal(f"A taught word can have at most {_MOST_SYLLABLES} syllables: give me a shorter sound.")
    if rhymes_with:
        ending = rhyming_part(phones)
        vowels = [match.start() for match in re.finditer(r"[A-Z]{2}\d", usual.phones)]
        opening = usual.phones[: vowels[max(len(vowels) - count_syllables(ending), 0)]]
        phones = (opening.replace("1", "2") if "1" in ending else opening) + ending
    return Hearing(usual.spelling, phones, respell(phones), guessed=False)
