"""From links between the words of a family to whole multisyllabic and multi-word rhymes."""

from engine.detector.groups import Groups
from engine.detector.passage import Passage, Run
from engine.detector.sounds import Column
from engine.scorer import Ints

_LONGEST = 12  # syllables


class Merger:
    """Grows each link between two words of a family into the whole rhyme around it."""

    def __init__(self, passage: Passage, families: dict[int, list[int]], rhyming: Ints) -> None:
        """`rhyming` holds the pairs of syllables that may lengthen a rhyme."""
        self._families, self._size = families, passage.size
        self._rhyming = set((rhyming[0] * passage.size + rhyming[1]).tolist())
        self._word_of, self._bar_of = passage.word_of.tolist(), passage.bar_of.tolist()
        self._stress, self._vowel, self._sound = passage.columns[
            [Column.STRESS, Column.SPOKEN_VOWEL, Column.WORD]
        ].tolist()
        self._linked = Groups()
        self.runs: list[Run] = []

    def _extend(self, a: int, b: int, step: int, room: int) -> int:
        """How many more pairs of syllables the rhyme takes in one direction. It may skip one without stress."""
        word_of, bar_of, stress, families = self._word_of, self._bar_of, self._stress, self._families
        taken = tried = 0
        while tried < room and tried - taken < 2:
            tried += 1
            x, y = a + step * tried, b + step * tried
            if bar_of[x] != bar_of[a] or bar_of[y] != bar_of[b]:
                break
            one, other, rhymes = word_of[x], word_of[y], x * self._size + y in self._rhyming
            if one == word_of[x - step] and other == word_of[y - step] and tried - taken == 1:
                if self._vowel[x] == self._vowel[y] or (step > 0 and not stress[x] + stress[y]) or rhymes:
                    taken = tried
                    continue
            elif rhymes and families.get(one, ()) is families.get(other):
                taken = tried
                continue
            if stress[x] == 1 and stress[y] == 1:
                break
        return taken

    def add(self, a: int, b: int, closes: bool) -> None:
        """Make a rhyme around these two syllables if their words are of one family and not joined yet.

        A mere repeat is no rhyme, and nor is one with no stress in it, unless it `closes` two bars.
        """
        word_of, stress, sound, linked = self._word_of, self._stress, self._sound, self._linked
        one, other = word_of[a], word_of[b]
        if self._families.get(one, ()) is not self._families.get(other) or linked.find(one) == linked.find(other):
            return
        room = min(b - a, _LONGEST) - 1
        after = self._extend(a, b, 1, room)
        before = self._extend(a, b, -1, room - after)
        while before and not stress[a - before] and not stress[b - before]:
            before -= 1
        earlier, later = slice(a - before, a + after + 1), slice(b - before, b + after + 1)
        if sound[earlier] != sound[later] and (closes or any(stress[earlier]) or any(stress[later])):
            for x, y in zip(word_of[earlier], word_of[later], strict=True):
                linked.join(x, y)
            self.runs.append(Run(a - before, b - before, before + after + 1))
