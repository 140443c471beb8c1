"""A bar in the making, and the tokens that may extend it."""

from typing import NamedTuple

from engine.generator.neural.spelling import COMMA, UNFINISHED, Piece, Spellings
from engine.generator.neural.taste import Phrase, Taste

MOST_COMMAS = 2
UNFINISHED_CREDIT = 1.2  # a little of what a word in pieces will earn once it is whole
LUCK_KEPT = 0.5  # from one token to the next
OVERRUN_KEPT = 0.6  # from one word to the next


class Draft(NamedTuple):
    slot: int  # of its last token; of its parent's until it is fed
    piece: Piece  # the word being spelled; empty at the start and after a comma
    before: Phrase  # without that word
    phrase: Phrase | None  # with it; None while the piece is not yet a word
    chance: float = 0.0  # the log-probability of all its tokens
    piece_chance: float = 0.0
    luck: float = 0.0  # seeded noise, which decides what is explored but not what wins
    overrun: float = 0.0  # how much the model wanted to end the bar just before its latest words

    @property
    def rank(self) -> float:
        return self.chance + self.luck + (self.phrase.bonus if self.phrase else self.before.bonus + UNFINISHED_CREDIT)

    def overrun_after(self, readiness: float) -> float:
        """For the next word, given how ready the model is to end the bar here."""
        return max(readiness, OVERRUN_KEPT * self.overrun)


class Grower(NamedTuple):
    spellings: Spellings
    taste: Taste
    longest: int  # syllables, leaving room for a last word

    def child(self, draft: Draft, readiness: float, token: int, chance: float, luck: float) -> Draft | None:
        """None if the token spells no word that may come next."""
        total, luck, overrun = draft.chance + chance, LUCK_KEPT * draft.luck + luck, draft.overrun
        piece: Piece
        if token == COMMA:
            if not (draft.piece and draft.phrase and len(draft.phrase.commas) < MOST_COMMAS):
                return None
            paused = self.taste.pause(draft.phrase)
            return Draft(draft.slot, (), paused, paused, total, 0.0, luck, draft.overrun_after(readiness))
        if token in self.spellings.follows_space:
            if not (draft.phrase and draft.phrase.words):
                return None
            piece, before, overrun = (token,), draft.phrase, draft.overrun_after(readiness)
        elif draft.piece or not draft.before.words:
            piece, before, chance = (*draft.piece, token), draft.before, chance + draft.piece_chance
        else:
            return None
        word = self.spellings.word_of.get(piece)
        if word is None or before.syllables >= self.longest:
            return None
        phrase = None if word == UNFINISHED else self.taste.extend(before, word)
        if word != UNFINISHED and (phrase is None or phrase.syllables > self.longest):
            return None
        return Draft(draft.slot, piece, before, phrase, total, chance, luck, overrun)
