import pytest

from engine.generator.corpus import read_corpus
from engine.style.annotation import Ending, alliterations, endings
from engine.style.families import families
from engine.style.features import pool
from engine.style.fingerprint import fingerprint
from engine.style.percentiles import percentile
from tests.verses import DENSE, PLAIN

NOUNS = "cat spoon hat dog lamp log king shoe ring goat brick boat bee drum tree fox kite box snake fork lake".split()
TEMPLATE = ("You see the {} with the {} on the {}\n" * 7).format(*NOUNS)


def test_features_count_what_is_there(engine):
    features = engine.analyse("One black sack\nThe old table\nHis long cable", "paper").features
    assert (features["lines"], features["syllables"], features["rhymes"]) == (3, 11, 2)
    assert features["rhyme_density"] == pytest.approx(3 / 11, abs=1e-4)
    assert features["doubles_per_rhyme"] == 0.5
    assert features["internals_per_line"] == features["chaining_per_line"] == pytest.approx(1 / 3, abs=1e-4)


def test_a_rhyme_nested_in_another_is_a_compound(engine):
    assert engine.analyse("Rain on a cold and gold train", "paper").features["compounds_per_line"] == 1


def test_pooling_weighs_texts_by_their_size(engine):
    one, other = (engine.analyse(text).features for text in (PLAIN, DENSE))
    rhymed = sum(features["rhyme_density"] * features["syllables"] for features in (one, other))
    pooled = pool([one, other])
    assert pooled["lines"] == 8 and pooled["rhyme_density"] == pytest.approx(rhymed / pooled["syllables"], abs=1e-4)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("sound", "pound", Ending(0, "perfect", "masculine")),
        ("crying", "trying", Ending(0, "perfect", "feminine")),
        ("time", "line", Ending(0, "slant", "masculine")),
        ("milk", "walk", None),
        ("black", "stroke", Ending(0, "consonance", "masculine")),
        ("crying", "blowing", None),
        ("crumble", "brittle", None),
    ],
)
def test_how_an_ending_answers_an_earlier_one(engine, first, second, expected):
    assert endings(engine.analyse(f"I don't know about the {first}\nYou keep it {second}")) == [None, expected]


def test_alliteration_goes_by_sound(engine):
    [bar] = engine.analyse("That town has a phone for five cool kings").bars
    assert [[word.spelling for word in run] for run in alliterations(bar)] == [["phone", "five"], ["cool", "kings"]]


def test_a_multi_splits_into_two_families_when_its_end_rhymes_alone(engine):
    def shown(text):
        return ["".join(text[slice(*span)] for span in spans) for spans in families(engine.analyse(text))]

    text = "I took the paper route\nYou better take it out"
    assert shown(text) == ["paperroutetakeitout"]
    assert shown(text + "\nI never had a doubt") == ["papertakeit", "routeoutdoubt"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("I have a cat\nHe wears a hat", "too short"),
        ("I got the heat and the beat in the street\n" * 10, "repeats"),
        ("fan pan ran tan van clan plan span\nfed led red wed bled fled shed sped\n"
         "bin din fin kin pin tin win grin\ncot dot hot lot pot rot tot plot\nbun fun gun nun pun run", "list"),
        ("glorp snorp florp zorp dworp vorp\nmibble zibble fwibble glibble\n"
         "snazzo plazzo grazzo twazzo\n"
         "krumple zumple flumple snumple\nbleeb zweeb fleeb gleeb\nquibbo dribbo snibbo", "made up"),
        ("17 27 37 47\n18 28 38 48\n15 25 35 45\n16 26 36 46", "numbers"),
        ("cat day hat way bat say mat play\nlight gold night cold fight told right sold\n"
         "rain beat pain heat gain seat train street\nking black sing back ring track\n"
         "more blue door true floor new", "list"),
        ("day way say may they play\nme we be see she he free\nno go so know though show\n"
         "do you to who new two few\nmy I by why try high buy\nthere where their care air fair", "list"),
        (TEMPLATE, "pattern"),
        (f"2 ContributorsKettle Lyrics\n{PLAIN}", "lyrics site"),
    ],
    ids=range(9),
)  # fmt: skip
def test_gamed_text_is_not_ranked_and_says_why(engine, text, reason):
    ranking = engine.analyse(text).ranking
    assert not ranking.eligible and reason in ranking.reason


def test_honest_verses_are_ranked(engine):
    texts = [PLAIN, DENSE, *("\n".join(verse.bars) for verse in read_corpus()[::5])]
    eligible = [analysis.ranking.eligible for analysis in engine.analyse_many(texts)]
    assert all(eligible[:2]) and sum(eligible) > 0.98 * len(texts)


def test_terse_bars_are_no_word_list(engine):
    terse = (
        "Cracked windows, borrowed blankets, another hungry night\nCold coffee, double shifts, never quitting, "
        "holding tight\nOld sneakers, heavy boxes, twenty flights\nBig dreams, little kitchen, city lights"
    )
    assert engine.analyse(terse).ranking.eligible


def test_repeating_the_best_bars_earns_nothing(engine):
    once = engine.analyse(f"{PLAIN}\n\n{DENSE}").ranking.density
    assert engine.analyse(f"{PLAIN}\n\n{DENSE}\n{DENSE}\n{DENSE}").ranking.density <= once + 0.02


def test_a_fingerprint_survives_retyping(engine):
    retyped = PLAIN.upper().replace("\n", ", ").replace("WARNING", "warnin'").replace("TEN", "10")
    original, copy, other = (fingerprint(engine.analyse(text)) for text in (PLAIN, retyped, DENSE))
    assert original == copy and original.isdisjoint(other)


def test_percentiles_rise_from_0_to_99():
    steps = [percentile(density / 100) for density in range(101)]
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0, 99)
