"""A beam search for one bar. Drafts grow a token at a time, and the rhyme is chosen last."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.generator.neural.network import ROOT, TokenTree
from engine.generator.neural.spelling import BREAK, COMMA, UNFINISHED, Piece, Spellings
from engine.generator.neural.taste import MOST_COMMAS, SYLLABLE_CREDIT, Phrase, Taste
from engine.generator.sheet import Sheet
from engine.generator.vocabulary import Line

WIDTH = 12  # drafts kept; the 8-bit kernels work on six rows at a time
TOKENS_TRIED = 14  # after each draft
SIBLINGS = 4  # drafts kept from one parent
NOISE = 0.7
ENDINGS_TRIED = 3  # after each draft
FINALIST_TOKENS = 18
END_WORD_WEIGHT = 0.7  # extra, so that a rhyme is never tacked on
BREAK_WEIGHT = 1.6


class Draft(NamedTuple):
    slot: int  # of its last token; of its parent's until it is fed
    piece: Piece  # the word being spelled; empty at the start and after a comma
    before: Phrase  # without that word
    phrase: Phrase | None  # with it; None while the piece is not yet a word
    log_probability: float
    piece_log_probability: float = 0.0
    luck: float = 0.0  # seeded noise, which decides what is explored but not what wins

    @property
    def rank(self) -> float:
        bonus = self.phrase.bonus if self.phrase else self.before.bonus + SYLLABLE_CREDIT
        return self.log_probability + bonus + self.luck


class Ending(NamedTuple):
    """A draft and a last word, of which the model has judged only the first token."""

    estimate: float
    draft: Draft
    word: int
    log_probability: float


class Bar(NamedTuple):
    score: float
    slot: int
    line: Line


class BarSearch:
    def __init__(
        self,
        tree: TokenTree,
        spellings: Spellings,
        taste: Taste,
        sheet: Sheet,
        ending_odds: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        self._tree = tree
        self._spellings = spellings
        self._taste = taste
        self._sheet = sheet
        self._rng = rng
        self._start = taste.start_bar()
        self._end_values = taste.end_values()
        self._end_words = words = np.flatnonzero(np.isfinite(self._end_values))
        self._end_tokens = spellings.first[words]
        self._end_lengths = sheet.vocabulary.syllables[words]
        self._end_estimates = (
            self._end_values[words]
            + taste.word_values[words]
            + SYLLABLE_CREDIT * self._end_lengths
            + (1 + END_WORD_WEIGHT) * spellings.rest[words]
            + BREAK_WEIGHT * np.log(ending_odds[words])
        )
        self._longest_draft = sheet.form.high - int(self._end_lengths.min(initial=sheet.form.high))

    def run(self, opening: np.ndarray, tokens_tried: int = TOKENS_TRIED) -> list[Bar]:
        """`opening` holds the log-probabilities of the bar's first token. Returns valid bars, best first."""
        drafts, following = [Draft(ROOT, (), self._start, self._start, 0.0)], opening[None]
        endings: list[Ending] = []
        bars: list[Bar] = []
        while drafts := self._select(drafts, following, tokens_tried):
            first_slot = self._tree.next_slot
            tokens = [self._spellings.tokens[draft.piece[-1] if draft.piece else COMMA] for draft in drafts]
            following = self._tree.grow(tokens, [draft.slot for draft in drafts])
            drafts = [draft._replace(slot=slot) for slot, draft in enumerate(drafts, first_slot)]
            for draft, row in zip(drafts, following, strict=True):
                if draft.phrase:
                    endings += self._endings(draft, draft.phrase, row)
                    bars += self._finish(draft, row)
        bars += self._judge(endings, {bar.line for bar in bars})
        return sorted(bars, reverse=True)

    def _select(self, drafts: list[Draft], following: np.ndarray, tokens_tried: int) -> list[Draft]:
        """The best next drafts, kept varied: few from one parent, and no two that end alike."""
        tokens_tried *= WIDTH // len(drafts)
        likeliest = np.sort(np.argpartition(following, -tokens_tried)[:, -tokens_tried:])
        chances = np.take_along_axis(following, likeliest, axis=1)
        luck = NOISE * self._rng.gumbel(size=likeliest.shape)
        children = [
            child
            for draft, *options in zip(drafts, likeliest.tolist(), chances.tolist(), luck.tolist(), strict=True)
            for option in zip(*options, strict=True)
            if (child := self._child(draft, *option))
        ]
        kept: dict[tuple[tuple[int, ...], Piece], Draft] = {}
        parents: Counter[int] = Counter()
        for child in sorted(children, key=lambda child: -child.rank):
            tail = (child.before.words[-1:], child.piece)
            if tail not in kept and (parents[child.slot] < SIBLINGS or child.slot == ROOT):
                kept[tail] = child
                parents[child.slot] += 1
                if len(kept) == WIDTH:
                    break
        return list(kept.values())

    def _child(self, draft: Draft, token: int, chance: float, luck: float) -> Draft | None:
        total, luck = draft.log_probability + chance, draft.luck / 2 + luck
        if token == COMMA:
            if not (draft.piece and draft.phrase and len(draft.phrase.commas) < MOST_COMMAS):
                return None
            paused = draft.phrase._replace(commas=(*draft.phrase.commas, len(draft.phrase.words) - 1))
            return Draft(draft.slot, (), paused, paused, total, 0.0, luck)
        piece: Piece
        if token in self._spellings.follows_space:
            if not (draft.phrase and draft.phrase.words):
                return None
            piece, before = (token,), draft.phrase
        elif draft.piece or not draft.before.words:
            piece, before, chance = (*draft.piece, token), draft.before, chance + draft.piece_log_probability
        else:
            return None
        word = self._spellings.word_of.get(piece)
        if word is None or before.syllables >= self._longest_draft:
            return None
        phrase = None if word == UNFINISHED else self._taste.extend(before, word)
        if word != UNFINISHED and (phrase is None or phrase.syllables > self._longest_draft):
            return None
        return Draft(draft.slot, piece, before, phrase, total, chance, luck)

    def _endings(self, draft: Draft, phrase: Phrase, following: np.ndarray) -> Iterator[Ending]:
        """The likeliest last words that would bring the draft to its length."""
        form = self._sheet.form
        if phrase.syllables < form.low - 4:
            return
        lengths = self._end_lengths + phrase.syllables
        fitting = np.flatnonzero((lengths >= form.low) & (lengths <= form.high))
        chances = following[self._end_tokens[fitting]]
        estimates = (1 + END_WORD_WEIGHT) * chances + self._end_estimates[fitting]
        tried = min(ENDINGS_TRIED, len(fitting))
        for at in np.argpartition(-estimates, tried - 1)[:tried] if tried else ():
            word = int(self._end_words[fitting[at]])
            if whole := self._taste.extend(phrase, word):
                counted = self._taste.word_values[word] + SYLLABLE_CREDIT * (whole.syllables - phrase.syllables)
                yield Ending(draft.log_probability + whole.bonus + estimates[at] - counted, draft, word, chances[at])

    def _judge(self, endings: list[Ending], judged: set[Line]) -> list[Bar]:
        """Feed the most hopeful endings, to hear how likely each word is in full, and a line break after it."""
        hopeful = sorted(endings, key=lambda ending: -ending.estimate)[: 4 * FINALIST_TOKENS]
        hopeful.sort(key=lambda ending: -ending.estimate - self._taste.promise(ending.word))
        tokens: list[int] = []
        parents: list[int] = []
        finalists: list[Draft] = []
        first_slot = self._tree.next_slot
        for _, draft, word, chance in hopeful:
            piece = self._spellings.inner[word]
            phrase = draft.phrase and self._taste.extend(draft.phrase, word)
            if not phrase or len(tokens) + len(piece) > FINALIST_TOKENS or Line(*phrase[:2]) in judged:
                continue
            if self._sheet.accepts(phrase.words):
                slot = first_slot + len(tokens)
                parents += [draft.slot, *range(slot, slot + len(piece) - 1)]
                tokens += [self._spellings.tokens[token] for token in piece]
                finalists.append(Draft(slot + len(piece) - 1, piece, phrase, phrase, draft.log_probability, chance))
        if not finalists:
            return []
        following = self._tree.grow(tokens, parents)
        bars: list[Bar] = []
        for draft in finalists:
            row = draft.slot - first_slot
            rest = following[range(row - len(draft.piece) + 1, row), draft.piece[1:]].sum() if draft.piece[1:] else 0
            chance = draft.piece_log_probability + rest
            whole = draft._replace(log_probability=draft.log_probability + chance, piece_log_probability=chance)
            bars += self._finish(whole, following[row])
        return bars

    def _finish(self, draft: Draft, following: np.ndarray) -> Iterator[Bar]:
        """The draft as a bar, if it is one."""
        phrase = draft.phrase
        if not (draft.piece and phrase and phrase.syllables >= self._sheet.form.low):
            return
        word = phrase.words[-1]
        if np.isfinite(self._end_values[word]) and self._sheet.accepts(phrase.words):
            ending = END_WORD_WEIGHT * draft.piece_log_probability + BREAK_WEIGHT * following[BREAK]
            score = draft.log_probability + phrase.bonus + ending + self._end_values[word] + self._taste.promise(word)
            yield Bar(float(score), draft.slot, Line(phrase.words, phrase.commas))
