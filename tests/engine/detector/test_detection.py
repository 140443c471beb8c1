import random
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.detector.clustering import cluster
from engine.detector.learned import WEIGHTS_FILE
from engine.generator.corpus import read_corpus
from engine.limits import Refusal
from tests.engine.soundness import AWKWARD, assert_sound
from tests.verses import DENSE, PLAIN, PROSE

METHODS = pytest.mark.parametrize("method", ["best", "paper"])


def found(analysis):
    return {(analysis.text[slice(*r.a)], analysis.text[slice(*r.b)]): r for r in analysis.rhymes}


def ending_on(words):
    return "\n".join(f"And then I turned around and saw the {word}" for word in words.split())


@METHODS
def test_a_plain_couplet(engine, method):
    analysis = engine.analyse("I have a cat\nHe wears a hat", method)
    [(words, rhyme)] = found(analysis).items()
    assert (words, rhyme.kind, rhyme.perfect, analysis.scheme) == (("cat", "hat"), "end", True, "AA")


def test_every_perfect_couplet_in_the_corpus_is_found(engine):
    couplets = [pair for verse in read_corpus()[::10] for pair in zip(verse.bars[::2], verse.bars[1::2], strict=False)]
    schemes = []
    for analysis in engine.analyse_many(map("\n".join, couplets)):
        one, other = (engine.ear.hear(bar.words[-1].spelling).rhyme for bar in analysis.bars)
        schemes += [analysis.scheme] * (one == other != "")
    assert len(schemes) > 300 and set(schemes) == {"AA"}


@METHODS
def test_a_multi_is_one_slant_rhyme_across_words(engine, method):
    rhyme = found(engine.analyse("I ride with the working class\nAnd stare through the dirty glass", method))
    assert [(r.syllables, r.perfect) for words, r in rhyme.items() if words == ("working class", "dirty glass")] == (
        [(3, False)]
    )


def test_the_paper_tells_four_kinds_apart(engine):
    rhymes = found(
        engine.analyse(
            "The cook and his book chew a pear out in all the cold rain\nA train stood there with a pig", "paper"
        )
    )
    kinds = {words: rhyme.kind for words, rhyme in rhymes.items()}
    assert (kinds["cook", "book"], kinds["rain", "train"], kinds["pear", "there"]) == ("internal", "link", "bridge")


def test_the_paper_jumps_a_syllable_that_does_not_rhyme(engine):
    assert ("cold green stone", "gold black bone") in found(
        engine.analyse("One cold green stone\nThis gold black bone", "paper")
    )


@pytest.mark.parametrize("ends", ["running sleeping", "table little", "love prove", "doctor river", "orange window"])
def test_a_shared_suffix_or_spelling_is_no_rhyme(engine, ends):
    first, second = ends.split()
    assert (
        engine.analyse(f"I don't have a lot but I got this {first}\nNobody out here can stop my {second}").scheme
        == "AB"
    )


@pytest.mark.parametrize(
    ("ends", "scheme"),
    [
        ("light road night code", "ABAB"),
        ("light road code night", "ABBA"),
        ("light road night code sea rain key chain book star cook car dog fog", "ABABCDCDEFEFGG"),
    ],
)
def test_schemes_span_a_stanza(engine, ends, scheme):
    assert engine.analyse(ending_on(ends)).scheme == scheme


def test_after_z_the_longest_idle_letter_returns(engine):
    ends = "cat dog bee sun book rain sky boat moon bird cow boy ring lamp nest park ice hill rope judge egg wolf tooth"
    scheme = engine.analyse(ending_on(f"{ends} {ends}"), "paper").scheme
    firsts = [letter for at, letter in enumerate(scheme) if letter != scheme[at - 1] or not at]
    assert "".join(firsts).startswith(ascii_uppercase + "ABC")


@pytest.mark.parametrize(
    ("text", "phones"),
    [
        ("This is how I live\nNothing left to give", "L IH1 V"),
        ("We are going live\nSee you there at five", "L AY1 V"),
        ("Roads that twist and wind\nWeighing on my mind", "W AY1 N D"),
        ("I hooked a giant bass\nAnd laid it on the grass", "B AE1 S"),
        ("Sitting home and chilling\nReading of a villain", "CH IH1 L IH0 N"),
    ],
)
def test_a_word_takes_the_reading_it_was_rhymed_on(engine, text, phones):
    analysis = engine.analyse(text)
    assert (analysis.bars[0].words[-1].phones, analysis.scheme) == (phones, "AA")


def test_a_closing_ad_lib_counts_as_a_syllable_but_leaves_the_rhyme_alone(engine):
    analysis = engine.analyse(
        "Money in the bank yeah\nGas up in the tank, yeah\nRolling with my crew\nNothing else to do uh"
    )
    assert (analysis.scheme, analysis.notes) == ("AABB", ())
    assert [bar.syllables for bar in analysis.bars] == [6, 6, 5, 6]
    assert ("flow", "yo") in found(engine.analyse("Listen to my flow\nI keep it moving, yo"))


def test_a_guess_is_never_bent_into_a_rhyme(engine):
    heard = {engine.analyse(f"I saw a zorbo\nAnd then a {word}").bars[0].words[-1] for word in ("shoe", "go", "bee")}
    assert len(heard) == 1 and heard.pop().guessed


def test_prose_lights_up_little_and_dense_rap_a_lot(engine):
    prose, dense = (engine.analyse(text).features["rhyme_density"] for text in (PROSE, DENSE))
    assert prose < 0.08 and dense > 0.45


def test_one_weak_link_does_not_join_two_families():
    chance = {(0, 1): 0.9, (2, 3): 0.9, (1, 2): 0.5}
    families = cluster(list(chance), chance, [0] * 4, set())
    assert families[0] == [0, 1] and families[3] == [2, 3]


def test_a_taught_word_changes_the_rhymes_but_not_the_ranking(engine):
    text = PLAIN.replace("again", "zorbo")
    usual, taught = engine.analyse(text), engine.analyse(text, taught={"zorbo": "Z AO0 R B EH1 N"})
    assert (usual.scheme, taught.scheme, taught.ranking) == ("AABC", "AABB", usual.ranking)


@METHODS
def test_a_batch_gives_what_each_text_gives_alone(engine, method):
    texts = ["\n".join(verse.bars[: random.Random(n).randint(1, 12)]) for n, verse in enumerate(read_corpus()[::20])]
    first, *rest = engine.analyse_many(["", *texts], method)
    assert isinstance(first, Refusal)
    assert rest == [engine.analyse(text, method) for text in texts]


@METHODS
@settings(max_examples=150)
@given(pieces=st.lists(st.sampled_from([*AWKWARD, *PLAIN.split(" "), *[" "] * 40]), max_size=40))
def test_any_text_gets_a_sound_analysis_or_a_refusal(engine, method, pieces):
    [result] = engine.analyse_many(["".join(pieces)], method)
    if isinstance(result, Refusal):
        assert str(result).endswith(".")
    else:
        assert_sound(result)


def test_the_weights_hold_only_numbers():
    record = np.load(WEIGHTS_FILE)
    assert {record[name].dtype for name in record.dtype.names} == {np.dtype("<f4")}
