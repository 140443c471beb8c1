"""A beam search for one bar. Drafts grow a token at a time, and the rhyme is chosen last."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.generator.neural.drafts import Draft, Grower
from engine.generator.neural.network import ROOT, TokenTree
from engine.generator.neural.spelling import BREAK, COMMA, Piece, Spellings
from engine.generator.neural.taste import Phrase, Taste
from engine.generator.sheet import Sheet
from engine.generator.vocabulary import Line

WIDTH = 12  # drafts kept; the 8-bit kernels take twelve rows almost as fast as six
TOKENS_TRIED = 10  # after each draft
SIBLINGS = 5  # drafts kept from one parent
NOISE = 0.25
# About what ending a draft takes off its score. A draft that would then lose to a finished bar is dropped.
FREE_ENDING_COST = 3.5
RHYMED_ENDING_COST = 8.0
LONGEST_END_WORD = 4  # syllables
ENDINGS_TRIED = 3  # after each draft
FINALIST_TOKENS = 12
# Three guards against a tacked-on rhyme: the last word must be likely, the bar must be likely to end after it,
# and it must not have been complete without it.
END_WORD_WEIGHT = 1.0
BREAK_WEIGHT = 1.6
OVERRUN_WEIGHT = 1.0
FAINT_BREAK = 0.03


class Ending(NamedTuple):
    """A draft with a last word, of which the model has judged only the first token."""

    estimate: float
    draft: Draft
    words: tuple[int, ...]


class Bar(NamedTuple):
    score: float
    slot: int
    line: Line
    strain: float  # how forced its ending is


class BarSearch:
    def __init__(
        self, tree: TokenTree, spellings: Spellings, taste: Taste, sheet: Sheet, rng: np.random.Generator
    ) -> None:
        self._tree = tree
        self._spellings = spellings
        self._taste = taste
        self._sheet = sheet
        self._rng = rng
        self._ending_cost = RHYMED_ENDING_COST if sheet.endings[sheet.letter] else FREE_ENDING_COST
        self._start = taste.start_bar()
        self._end_values = taste.end_values()
        self._end_words = words = np.flatnonzero(np.isfinite(self._end_values))
        self._end_tokens = spellings.first[words]
        self._end_lengths = sheet.vocabulary.syllables[words]
        self._end_bonuses = taste.word_values[words]
        unasked = (1 + END_WORD_WEIGHT) * spellings.rest[words] + BREAK_WEIGHT * np.log(taste.ending_odds[words])
        self._end_estimates = self._end_values[words] + unasked
        self._grower = Grower(spellings, taste, sheet.form.high - int(self._end_lengths.min(initial=sheet.form.high)))

    def run(self, opening: np.ndarray, tokens_tried: int = TOKENS_TRIED) -> Bar | None:
        """`opening` holds the log-probabilities of the bar's first token."""
        drafts, following = [Draft(ROOT, (), self._start, self._start)], opening[None]
        endings: list[Ending] = []
        bars: list[Bar] = []
        while drafts := self._select(drafts, following, tokens_tried, _best_score(bars)):
            first_slot = self._tree.next_slot
            tokens = [self._spellings.tokens[draft.piece[-1] if draft.piece else COMMA] for draft in drafts]
            following = self._tree.grow(tokens, [draft.slot for draft in drafts])
            drafts = [draft._replace(slot=slot) for slot, draft in enumerate(drafts, first_slot)]
            for draft, row in zip(drafts, following, strict=True):
                if draft.phrase:
                    endings += self._endings(draft, draft.phrase, row)
                    bars += self._finish(draft, row)
        return max(bars + self._judge(endings, bars), default=None)

    def _select(self, drafts: list[Draft], following: np.ndarray, tokens_tried: int, to_beat: float) -> list[Draft]:
        """The best next drafts, kept varied: few from one parent, and no two that end alike."""
        tokens_tried *= WIDTH // len(drafts)
        likeliest = np.sort(np.argpartition(following, -tokens_tried)[:, -tokens_tried:])
        chances = np.take_along_axis(following, likeliest, axis=1).tolist()
        luck = (NOISE * self._rng.gumbel(size=likeliest.shape)).tolist()
        children = [
            child
            for row, (draft, readiness) in enumerate(zip(drafts, map(_readiness, following), strict=True))
            for option in zip(likeliest[row].tolist(), chances[row], luck[row], strict=True)
            if (child := self._grower.child(draft, readiness, *option))
        ]
        kept: dict[tuple[tuple[int, ...], Piece], Draft] = {}
        parents: Counter[int] = Counter()
        for child in sorted(children, key=lambda child: -child.rank):
            if len(kept) == WIDTH or child.rank - self._ending_cost < to_beat:
                break
            tail = (child.before.words[-1:], child.piece)
            if tail not in kept and (parents[child.slot] < SIBLINGS or child.slot == ROOT):
                kept[tail] = child
                parents[child.slot] += 1
        return list(kept.values())

    def _endings(self, draft: Draft, phrase: Phrase, following: np.ndarray) -> Iterator[Ending]:
        """The likeliest last words that would bring the draft to its length."""
        form = self._sheet.form
        if phrase.syllables < form.low - LONGEST_END_WORD:
            return
        lengths = self._end_lengths + phrase.syllables
        fitting = np.flatnonzero((lengths >= form.low) & (lengths <= form.high))
        chances = following[self._end_tokens[fitting]]
        overrun = draft.overrun_after(_readiness(following))
        estimates = (1 + END_WORD_WEIGHT) * chances + self._end_estimates[fitting] - OVERRUN_WEIGHT * overrun
        tried = min(ENDINGS_TRIED, len(fitting))
        for at in np.argpartition(-estimates - self._end_bonuses[fitting], tried - 1)[:tried] if tried else ():
            word, chance = int(self._end_words[fitting[at]]), float(chances[at])
            if whole := self._taste.extend(phrase, word):
                piece = self._spellings.inner[word]
                ended = Draft(draft.slot, piece, phrase, whole, draft.chance + chance, chance, overrun=overrun)
                yield Ending(draft.chance + whole.bonus + float(estimates[at]), ended, whole.words)

    def _judge(self, endings: list[Ending], bars: list[Bar]) -> list[Bar]:
        """Feed the most hopeful endings, to hear how likely each word is in full, and a line break after it."""
        judged = {bar.line.words for bar in bars}
        fresh = sorted((ending for ending in endings if ending.words not in judged), key=lambda e: -e.estimate)
        hopeful = [
            ending._replace(estimate=ending.estimate + self._taste.promise(ending.words[-1]))
            for ending in fresh[: 3 * FINALIST_TOKENS]
        ]
        hopeful.sort(key=lambda ending: -ending.estimate)
        if not hopeful or hopeful[0].estimate < _best_score(bars):
            return []
        tokens: list[int] = []
        parents: list[int] = []
        finalists: list[Draft] = []
        first_slot = self._tree.next_slot
        for _, draft, words in hopeful:
            if len(tokens) + len(draft.piece) <= FINALIST_TOKENS and self._sheet.accepts(words):
                tokens += [self._spellings.tokens[token] for token in draft.piece]
                last_slot = first_slot + len(tokens) - 1
                parents += [draft.slot, *range(last_slot - len(draft.piece) + 1, last_slot)]
                finalists.append(draft._replace(slot=last_slot))
        if not finalists:
            return []
        following = self._tree.grow(tokens, parents)
        finished: list[Bar] = []
        for draft in finalists:
            row = draft.slot - first_slot
            rest = float(following[row - len(draft.piece) + 1 : row, draft.piece[1:]].trace()) if draft.piece[1:] else 0
            whole = draft._replace(chance=draft.chance + rest, piece_chance=draft.piece_chance + rest)
            finished += self._finish(whole, following[row])
        return finished

    def _finish(self, draft: Draft, following: np.ndarray) -> Iterator[Bar]:
        """The draft as a bar, if it is one."""
        phrase = draft.phrase
        if not (draft.piece and phrase and phrase.syllables >= self._sheet.form.low):
            return
        word = phrase.words[-1]
        if np.isfinite(self._end_values[word]) and self._sheet.accepts(phrase.words):
            strain = OVERRUN_WEIGHT * draft.overrun - float(self._end_values[word])
            strain -= END_WORD_WEIGHT * draft.piece_chance + BREAK_WEIGHT * float(following[BREAK])
            score = draft.chance + phrase.bonus + self._taste.promise(word) - strain
            yield Bar(score, draft.slot, Line(phrase.words, phrase.commas), strain)


def _best_score(bars: list[Bar]) -> float:
    return max(bars).score if bars else -math.inf


def _readiness(following: np.ndarray) -> float:
    """How ready the model is to end the bar here: 0 if not at all."""
    return math.log1p(math.exp(following[BREAK]) / FAINT_BREAK)
