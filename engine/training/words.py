"""Builds a words folder, the vocabulary, vectors and n-grams that both writers read, from a folder of lyrics."""

import re
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.generator.ngram.counts import EDGE
from engine.generator.vectors import VECTORS_FILE, WORDS_FILE
from engine.limits import Refusal
from engine.phonetics.lexicon import Lexicon
from engine.phonetics.syllables import count_syllables, rhyming_part
from engine.training.lyrics import Lyrics, Progress
from engine.training.ngrams import UNKNOWN, count_ngrams
from engine.training.vectors import continue_word2vec

FEWEST_BARS = 200
FEWEST_USES = 5  # for a word with no vector to start from, unless CMUdict has it
NAME_ZIPF = 3.5  # a rarer name is written only if the lyrics use it
# Words that leave a bar hanging, besides those that the lexicon lists as weak.
HANGING = re.compile(
    "into|onto|upon|unto|nor|every|very|whose|which|whom|although|because|unless|until|whether|during|despite"
    "|towards?|among|such|just|gonna|wanna|gotta"
)


class Summary(NamedTuple):
    bars: int
    words: int
    vocabulary: int
    trigrams: int


def train_words(
    source: Path, out: Path, start: Mapping[str, np.ndarray], progress: Progress, workers: int = 1
) -> Summary:
    """`start` holds the vectors to continue from. Nothing in `out` changes until everything is built."""
    lyrics, lexicon = Lyrics(source, progress), Lexicon()
    counts: Counter[str] = Counter()
    within_bars: Counter[str] = Counter()  # as typed, where a capital means something
    bars = 0
    for bar in lyrics.bars("Reading the lyrics"):
        bars += bool(bar)
        counts.update(map(lyrics.spell, bar))
        within_bars.update(bar[1:])
    if bars < FEWEST_BARS:
        raise Refusal(f"That folder has {bars} bars and training needs at least {FEWEST_BARS}: add more lyrics.")
    fresh = {word for word, uses in counts.items() if uses >= FEWEST_USES or lexicon.listed(word)}
    words = sorted(word for word in fresh | set(start) if re.fullmatch(r"[a-z]+('[a-z]*)?", word))[:EDGE]
    rows = [_describe(word, lexicon, counts[word], within_bars) for word in words]
    numbers = {word: number for number, (word, *_, use) in enumerate(rows) if use != "topic"}
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out) as scratch:
            built = Path(scratch)
            numbered = (
                [numbers.get(lyrics.spell(token), UNKNOWN) for token in bar]
                for bar in lyrics.bars("Counting n-grams")
                if bar
            )
            trigrams = count_ngrams(numbered, built)
            if not trigrams:
                raise Refusal("I found no English in that folder: point me at lyrics in English.")
            np.save(built / VECTORS_FILE, continue_word2vec(lyrics, words, counts, start, workers).astype(np.float16))
            (built / WORDS_FILE).write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
            for path in built.iterdir():
                path.replace(out / path.name)
    except OSError as error:
        raise Refusal(f"Cannot write to {str(out)!r}: {error.strerror}.") from error
    return Summary(bars, counts.total(), len(words), trigrams)


def _describe(word: str, lexicon: Lexicon, uses: int, within_bars: Counter[str]) -> tuple[str, str, str, str, str]:
    """A row of the words file. Its last cell is `end`, `inside` or `topic`: the most that the word may be used for."""
    listing = lexicon.dictionary.find(word)
    entry = lexicon.pronounce(word)
    drops_g = word.endswith("in'") and lexicon.listed(word[:-1] + "g")
    listed = listing.variants if listing and not drops_g else ()
    phones = next((variant for variant in entry.variants if variant in listed), (listed or entry.variants)[0])
    ordinary = bool(listing and listing.ordinary)

    lower, capital = within_bars[word], within_bars[word.capitalize()]
    is_name = capital > lower if capital or lower else bool(listing) and not ordinary and not drops_g
    written = word.capitalize() if is_name or word == "i" or word.startswith("i'") else word

    familiar = uses or (ordinary and len(word) > 2) or (lexicon.zipf(word) >= NAME_ZIPF and len(word) > 3)
    certain = listed or drops_g or (uses >= FEWEST_USES and not entry.guessed)
    if not (familiar and certain and count_syllables(phones)):
        use = "topic"
    else:
        use = "end" if (listed or drops_g) and _can_end(word, phones, listed, lexicon) else "inside"
    zipf = lexicon.zipf(word[:-1] + "g" if drops_g else word)
    return word, written, phones, f"{zipf:.1f}", use


def _can_end(word: str, phones: str, listed: tuple[str, ...], lexicon: Lexicon) -> bool:
    """A word that could be read two ways, like `wind`, might not rhyme as meant."""
    vowels = {rhyming_part(variant)[:2].replace("AO", "AA") for variant in listed if "1" in variant}
    weak = lexicon.is_weak(word) and word not in ("me", "you", "do", "be")
    contraction = "'" in word[:-1] and not word.endswith("n't")
    return "1" in phones and len(word) > 1 and len(vowels) <= 1 and not (weak or contraction or HANGING.fullmatch(word))
