"""Builds the rhymebook from the lexicon, the corpus and WordNet's set phrases, and fits its ranking weights."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

import numpy as np

from data import read_list
from engine.assist.matching import match
from engine.assist.rhymebook import DEPTH, PRIORS, Rhymebook, describe
from engine.assist.suggestions import Suggester
from engine.detector.passage import NEARBY_BARS
from engine.detector.sounds import Ear
from engine.generator.corpus import read_corpus
from engine.phonetics.lexicon import Lexicon, spell, weak_classes
from engine.text.offensive import is_profane, is_sexual, is_slur
from engine.text.reader import tokens_of
from engine.training.gold import Annotated, label_groups, passage_of
from engine.training.wordnet import set_phrases

_MIN_ZIPF = 2.0
_FAMOUS_ZIPF = 3.9
_MIN_PHRASE_ZIPF = 3.4
_LETTERS = ("b", "c", "d", "e", "g", "j", "k", "p", "t", "v", "x", "z", "tv", "mc", "dj", "cd", "og", "vip")
_DETERMINERS = frozenset("a an the my your his her our their that this no some every".split())
_OBJECTS = frozenset(["it", "me", "you", "them", "him", "us", "up", "out"])
_HIDDEN, _STEPS, _SAMPLE, _MOST_ANSWERS = 16, 1500, 400, 24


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
            belongs = first not in weak and (second in _OBJECTS or (before in _DETERMINERS and second not in weak))
            if belongs and after in weak and after not in _DETERMINERS and not second.endswith(("ing", "ed")):
                yield f"{first} {second}"


def _rap_words() -> set[str]:
    return {word for line in read_list("rap_words.txt") for word in line.split()}


def _words(lexicon: Lexicon, bars: list[str]) -> dict[str, str]:
    """Spelling to written form, the commonest first. A name gets in only if it is famous or the corpus uses it."""
    written = Counter(token for bar in bars for token in tokens_of(bar)[1:])
    found = {w.word: w.word for w in lexicon.dictionary if w.ordinary and w.zipf >= _MIN_ZIPF}
    for token, count in written.most_common():
        if spell(token) not in found and (count > 1 or lexicon.zipf(spell(token)) >= 3.3):
            found[spell(token)] = token
    sounds = {lexicon.listed(word)[:1] for word in found}  # a name that sounds like a word is mostly a respelling of it
    famous = (w.word for w in lexicon.dictionary if w.zipf >= _FAMOUS_ZIPF and w.variants[:1] not in sounds)
    found |= {word: word.capitalize() for word in famous if word not in found and len(word) > 3 and word.isalpha()}
    found |= {word: word for word in _rap_words() if word not in found}
    found |= {word: word for word in lexicon.slang_words() if word not in found and not lexicon.listed(word)}
    found |= {word: word.capitalize() for word in found if re.match("i('|$)", word)}
    usable = (
        word
        for word in list(found)
        if re.fullmatch("[a-z]*[aeiouy][a-z]*('(?!s)[a-z]+)?|.{2,4}'s", word)
        and (len(word) > 2 or word in ("a", "i") or (len(word) == 2 and lexicon.zipf(word) >= 4.8))
        and not is_slur(word)
        and not is_sexual(word)
    )
    found |= {word: word.upper() for word in _LETTERS}
    return {word: found[word] for word in sorted({*usable, *_LETTERS}, key=lambda word: (-lexicon.zipf(word), word))}


def _priors(
    texts: list[str], lexicon: Lexicon, bars: list[str], phrases: Counter[str], lengths: np.ndarray
) -> np.ndarray:
    words = [[spell(token) for token in tokens_of(bar)] for bar in bars]
    uses, endings = Counter(word for bar in words for word in bar), Counter(bar[-1] for bar in words)
    rap = _rap_words()
    rows = []
    for text, syllables in zip(texts, lengths.tolist(), strict=True):
        word = text.lower()
        if " " in text:
            # A phrase has no frequency of its own to learn from, so it stands in for a fairly common word.
            zipf = 0.6 * min(map(lexicon.zipf, word.split())) + 1.2 - 4
            rows.append((zipf, zipf**2, np.log1p(phrases[word]), np.log1p(phrases[word]), 0, syllables, 1, 0, 0, 0))
        else:
            zipf = lexicon.zipf(word) - 4
            stem = re.sub(r"(e?s|e?d|ing|er)$", "", word)
            form = not rap.isdisjoint((stem, stem + "e", stem[:-1] if stem[-2:] == stem[-1:] * 2 else stem))
            counts = np.log1p(uses[word]), np.log1p(endings[word])
            rows.append((zipf, zipf**2, *counts, word in weak_classes(), syllables, 0, text != word, word in rap, form))
    return np.array(rows, np.float32).T


def end_rhyme_pairs(verses: Iterable[Annotated], ear: Ear) -> Iterator[tuple[str, str]]:
    """Different line-final words of one family, at most two bars apart, the earlier first."""
    for verse in verses:
        passage = passage_of([verse], ear)
        family = label_groups(passage, [verse])[1]
        ends = [(passage.sounds[word].spelling, family[word]) for word in passage.last_words[1:-1]]
        for at, (word, own) in enumerate(ends):
            following = ends[at + 1 : at + 1 + NEARBY_BARS]
            yield from ((word, other) for other, its in following if its == own and other != word)


def _choices(book: Rhymebook, ear: Ear, pairs: Iterable[tuple[str, str]]) -> tuple[np.ndarray, ...]:
    """For each query, the features of its answers and of a sample of the other words near it."""
    suggester, numbers = Suggester(ear, book), {text.lower(): number for number, text in enumerate(book.texts)}
    answers: dict[str, list[int]] = {}
    for one, other in pairs:
        for word, answer in ((one, other), (other, one)):
            answers.setdefault(word, []).append(numbers.get(answer, -1))
    rng = np.random.default_rng(0)
    likely = np.exp(book.priors[PRIORS.index("zipf")].clip(max=1))
    rows = []
    for word, wanted in answers.items():
        query = describe([[ear.hear(word)]])
        near = suggester.words_near(query)
        if chosen := [number for number in wanted if number in near][:_MOST_ANSWERS]:
            chance = likely[near] * np.where(book.endings.rhyme[near] == query.rhyme, 5, 1)
            chance /= chance.sum()
            drawn = rng.choice(len(near), _SAMPLE, p=chance)
            entries = np.concatenate([np.resize(chosen, _MOST_ANSWERS), near[drawn]])
            features = np.vstack(
                [match(query, book.endings.pick(entries), ear.scorer).features, book.priors[:, entries]]
            )
            rows.append((features.T, np.log(chance[drawn]), len(chosen) ** 0.7))
    return tuple(np.array(part, np.float32) for part in zip(*rows, strict=True))


def _fit(book: Rhymebook, ear: Ear, pairs: Iterable[tuple[str, str]]) -> tuple[np.ndarray, ...]:
    """Of the words near a query, which did the rapper rhyme with it? A sampled softmax."""
    import torch

    torch.manual_seed(0)
    features, log_chance, weight = map(torch.from_numpy, _choices(book, ear, pairs))
    hidden, output = torch.nn.Linear(features.shape[2], _HIDDEN), torch.nn.Linear(_HIDDEN, 1, bias=False)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=_STEPS)
    for _ in range(_STEPS):
        batch = torch.multinomial(weight, 32, replacement=True)
        scores = output(hidden(features[batch]).relu())[..., 0]
        total = (scores[:, _MOST_ANSWERS:] - log_chance[batch]).logsumexp(1)
        optimiser.zero_grad()
        (total - scores[:, :_MOST_ANSWERS].mean(1)).mean().backward()
        optimiser.step()
        schedule.step()
    hidden.weight.data[:, PRIORS.index("phrase") - len(PRIORS)] = 0  # it was fitted on words alone
    parts = (hidden.weight[:, : -len(PRIORS)], hidden.weight[:, -len(PRIORS) :], hidden.bias[:, None], output.weight[0])
    return tuple(part.detach().numpy().copy() for part in parts)


def _is_mosaic(phrase: list[str], words: Container[str], ear: Ear) -> bool:
    """Short enough to be compared whole, and opening on a stress."""
    sounds = [ear.hear(word) for word in phrase]
    fits = sum(sound.syllables for sound in sounds) <= DEPTH and all(word in words for word in phrase)
    return fits and bool(sounds[0].rhyme) and "1" in sounds[0].phones and len(phrase[0]) > 1


def build_rhymebook(ear: Ear, wordnet: Path, verses: list[Annotated]) -> Rhymebook:
    lexicon = ear.lexicon
    bars = [bar for verse in read_corpus() for bar in verse.bars]
    words = _words(lexicon, bars)
    phrases = Counter(_corpus_phrases(bars))
    common = {word for word in words if lexicon.zipf(word) >= _MIN_PHRASE_ZIPF and not is_profane(word)}
    phrases.update({phrase for phrase in set_phrases(wordnet) if common.issuperset(phrase.split())})
    kept = sorted(phrase for phrase in phrases if _is_mosaic(phrase.split(), words, ear))
    texts = [*words.values(), *(" ".join(words[word] for word in phrase.split()) for phrase in kept)]
    endings = describe([[ear.hear(word) for word in text.split()] for text in texts])
    priors = _priors(texts, lexicon, bars, phrases, endings.syllables)
    book = Rhymebook(texts, endings, priors, ())
    return book._replace(weights=_fit(book, ear, end_rhyme_pairs(verses, ear)))
