from random import Random

import numpy as np

from engine.detector.sounds import Column
from engine.training.augmentation import unrhymed_verses
from engine.training.gold import Annotated, label_groups, passage_of

VERSE = Annotated("", "So we go\nby the table\nto a cable", [[(16, 18), (27, 29)], [(18, 21), (29, 32)]], None)


def rhymed_words(verse, engine):
    passage = passage_of([verse], engine.ear)
    family = label_groups(passage, [verse])[1]
    return [sound.spelling for sound, own in zip(passage.sounds, family, strict=True) if (family == own).sum() > 1]


def test_annotations_reach_the_right_words_in_every_variation(engine):
    for verse in (VERSE, VERSE.excerpt(1, 2), *(VERSE.rebroken(Random(seed)) for seed in range(5))):
        assert rhymed_words(verse, engine) == ["table", "cable"]
    assert rhymed_words(VERSE._replace(groups=None, scheme="ABA"), engine) == ["go", "cable"]


def test_annotations_reach_the_right_syllables(engine):
    passage = passage_of([VERSE], engine.ear)
    group = label_groups(passage, [VERSE])[0]
    stress = passage.columns[Column.STRESS]
    assert [stress[group == own].tolist() for own in np.flatnonzero(np.bincount(group) > 1)] == [[1, 1], [0, 0]]


def test_unrhymed_texts_never_share_an_end_vowel(engine):
    for verse in unrhymed_verses([], engine.ear, Random(0))[:200]:
        vowels = [engine.ear.hear(line.split()[-1]).vowels[:1] for line in verse.text.split("\n")]
        assert len(set(vowels)) == len(vowels) == len(verse.scheme)
