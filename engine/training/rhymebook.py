"""Builds the rhymebook from the lexicon, the corpus and WordNet's set phrases, and fits its ranking weights."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from engine.assist.rhymebook import PRIORS, Rhymebook, describe
from engine.assist.suggestions import Suggester, sound_features
from engine.detector.passage import Passage
from engine.detector.sounds import Ear
from engine.generator.corpus import read_corpus
from engine.phonetics.lexicon import Lexicon, spell, weak_classes
from engine.text.offensive import is_profane, is_sexual, is_slur
from engine.text.reader import read_text, tokens_of
from engine.training.gold import Annotated, label_groups

_MIN_ZIPF = 2.4
_MIN_PHRASE_ZIPF = 3.4
_SKIPPED_FILES = ("05", "18", "20")  # WordNet's animals, people and plants: mostly species and labels
_DETERMINERS = frozenset("a an the my your his her our their that this no some every".split())
_OBJECTS = frozenset("it me you them him us up out".split())
_RIDGE = 1.0


def _wordnet_phrases(folder: Path) -> Iterator[str]:
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"data.{part}").read_text(encoding="latin-1").splitlines():
            fields = line.split()
            marked = " ;u " in line or re.search("offensive|derogatory|sexual|racial|race\\b", line)
            if fields[0].isdigit() and len(fields[0]) == 8 and fields[1] not in _SKIPPED_FILES and not marked:
                names = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
                yield from (name.replace("_", " ") for name in names if re.fullmatch("[a-z]+(_[a-z]+){1,2}", name))


def _corpus_phrases(bars: Iterable[str]) -> Iterator[str]:
    """Short runs that close a clause and open where a phrase does, or a verb with its object."""
    weak = weak_classes()
    for clause in (clause for bar in bars for clause in bar.split(",")):
        words = [spell(token) for token in tokens_of(clause)]
        for start in range(max(len(words) - 3, 0), len(words) - 1):
            opens = start == 0 or words[start - 1] in weak or len(words) - start == 2
            if opens and words[start] not in weak and (words[-1] not in weak or words[-1] in _OBJECTS):
                yield " ".join(words[start:])
        for before, first, second, after in zip(words, words[1:], words[2:], words[3:], strict=False):
            if first not in weak and (second in _OBJECTS or (before in _DETERMINERS and second not in weak)):
                if after in weak and after not in _DETERMINERS and not second.endswith(("ing", "ed")):
                    yield f"{first} {second}"


def _words(lexicon: Lexicon, bars: list[str]) -> dict[str, str]:
    """Spelling to written form, the commonest first. A name gets in only if the corpus uses it."""
    written = Counter(token for bar in bars for token in tokens_of(bar)[1:])
    found = {w.word: w.word for w in lexicon.dictionary if w.ordinary and w.zipf >= _MIN_ZIPF}
    for token, count in written.most_common():
        if spell(token) not in found and (count > 1 or lexicon.zipf(spell(token)) >= 3.3):
            found[spell(token)] = token
    found |= {word: word for word in lexicon.slang_words() if word not in found and not lexicon.listed(word)}
    found |= {word: word.capitalize() for word in found if re.match("i('|$)", word)}
    usable = (
        word
        for word in found
        if re.fullmatch("[a-z]*[aeiouy][a-z]*('(?!s)[a-z]+)?|.{2,4}'s", word)
        and (len(word) > 2 or word in ("a", "i") or (len(word) == 2 and lexicon.zipf(word) >= 4.8))
        and not is_slur(word)
        and not is_sexual(word)
    )
    return {word: found[word] for word in sorted(usable, key=lambda word: (-lexicon.zipf(word), word))}


def _priors(
    texts: list[str], lexicon: Lexicon, bars: list[str], phrases: Counter[str], lengths: np.ndarray
) -> np.ndarray:
    words = [[spell(token) for token in tokens_of(bar)] for bar in bars]
    uses, endings = Counter(word for bar in words for word in bar), Counter(bar[-1] for bar in words)
    rows = []
    for text, syllables in zip(texts, lengths.tolist(), strict=True):
        word = text.lower()
        if " " in text:
            # A phrase has no frequency of its own to learn from, so it stands in for a fairly common word.
            zipf = 0.6 * min(map(lexicon.zipf, word.split())) + 1.2 - 4
            rows.append((zipf, zipf**2, np.log1p(phrases[word]), np.log1p(phrases[word]), 0, syllables, 1, 0))
        else:
            zipf = lexicon.zipf(word) - 4
            counts = np.log1p(uses[word]), np.log1p(endings[word])
            rows.append((zipf, zipf**2, *counts, word in weak_classes(), syllables, 0, text != word))
    return np.array(rows, np.float32).T


def end_rhyme_pairs(verses: Iterable[Annotated], ear: Ear) -> Iterator[tuple[str, str]]:
    """Different line-final words of one family, in both orders."""
    for verse in verses:
        passage = Passage(read_text(verse.text), ear)
        family = label_groups(passage, verse.groups or [])[1]
        ends = [(passage.sounds[word].spelling, family[word]) for word in passage.last_words]
        yield from sorted({(a, b) for a, own in ends for b, other in ends if a != b and own == other})


def _fit(book: Rhymebook, ear: Ear, pairs: Iterable[tuple[str, str]]) -> np.ndarray:
    """Conditional logit, by Newton's method: of the words near a query, which did the rapper rhyme with it?"""
    suggester, numbers = Suggester(ear, book), {text.lower(): number for number, text in enumerate(book.texts)}
    answers: dict[str, list[int]] = {}
    for query, answer in pairs:
        answers.setdefault(query, []).append(numbers.get(answer, -1))
    rng = np.random.default_rng(0)
    choices = []
    for word, wanted in answers.items():
        query = describe([[ear.hear(word)]])
        near = suggester.words_near(query)
        near = near[book.endings.last_word[near] != query.last_word]
        if (chosen := np.isin(near, wanted)).any():
            features = np.vstack([sound_features(query, book.endings.pick(near), ear.scorer), book.priors[:, near]])
            choices.append((features, chosen))
    rng.shuffle(choices)  # type: ignore[arg-type]
    weights = np.zeros(len(choices[0][0]))
    for step in range(12):
        gradient, curvature = -_RIDGE * weights, _RIDGE * np.eye(len(weights))
        for features, chosen in choices:
            scores = weights.astype(np.float32) @ features
            chance = np.exp(scores - scores.max())
            chance /= chance.sum()
            centred = features - (features @ chance)[:, None]
            gradient += centred[:, chosen].sum(axis=1)
            curvature += chosen.sum() * (centred * chance) @ centred.T
        weights += np.linalg.solve(curvature, gradient) * min(0.1 * 1.6**step, 1)
    return weights.astype(np.float32)


def build_rhymebook(ear: Ear, wordnet: Path, verses: list[Annotated]) -> Rhymebook:
    lexicon = ear.lexicon
    bars = [bar for verse in read_corpus() for bar in verse.bars]
    words = _words(lexicon, bars)
    phrases = Counter(_corpus_phrases(bars))
    common = {word for word in words if lexicon.zipf(word) >= _MIN_PHRASE_ZIPF and not is_profane(word)}
    phrases.update({phrase for phrase in _wordnet_phrases(wordnet) if common.issuperset(phrase.split())})
    kept = sorted(phrase for phrase in phrases if all(word in words for word in phrase.split()))
    texts = [*words.values(), *(" ".join(words[word] for word in phrase.split()) for phrase in kept)]
    endings = describe([[ear.hear(word) for word in text.split()] for text in texts])
    priors = _priors(texts, lexicon, bars, phrases, endings.syllables)
    book = Rhymebook(texts, endings, priors, np.zeros(len(PRIORS), np.float32))
    return book._replace(weights=_fit(book, ear, end_rhyme_pairs(verses, ear)))
