import io
from datetime import UTC, datetime, timedelta
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from bot.render import details
from bot.render.card import draw_card
from bot.render.card_layout import PAGE_ROWS, lay_out, piece_width
from bot.render.fonts import font
from bot.render.palette import HUES, family_styles
from bot.render.plot import draw_progress
from bot.render.view import Piece, build_view
from engine.generator.corpus import read_corpus
from engine.text.offensive import censorable_words, is_slur
from tests.verses import DENSE, PLAIN

SONG = "\n\n".join("\n".join(verse.bars) for verse in read_corpus()[:7])
# Machado, Oliveira and Fernandes's matrices for full protanopia and deuteranopia, on linear RGB.
RED_GREEN_BLINDNESS = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]


def shown(view):
    return ["".join(piece.text for piece in line.pieces) for line in view.lines]


def picture(card):
    return Image.open(io.BytesIO(card.png)).convert("RGB")


def test_the_view_keeps_the_writers_words_and_drops_the_rest(engine):
    view = build_view(engine.analyse('> "Café," I **said**, (yeah) <@1> to\u202e Ted! 🔥\n\x1b[31mHe went to ||bed||'))
    assert shown(view) == ['"Café," I said, to Ted!', "He went to bed"]


def test_only_the_rhyming_syllables_are_coloured(engine):
    view = build_view(engine.analyse("I'm feeling fine\nI like the design"))
    assert view.lines[1].pieces[-2:] == (Piece("I like the de", None), Piece("sign", 0))


def test_slurs_and_blocked_words_are_masked_however_typed(engine):
    slur = next(word for word in censorable_words() if is_slur(word))
    analysis = engine.analyse(f"the {slur.upper()}S ate a t0mato\nTomatoes, tomaaato, potato")
    view = build_view(analysis, mask_slurs=True, blocked=frozenset({"tomato"}))
    assert shown(view) == [f"the {slur[0].upper()}{'*' * len(slur)} ate a t*****", "T*******, t*******, potato"]
    everything = " ".join([draw_card(view, "").alt, *details.rhyme_lines(view), *details.alliteration_lines(view)])
    assert slur not in everything.lower() and "mato" not in everything


@pytest.mark.parametrize("frame", ["#real{}", "big{}s", "you*{}"])
def test_a_slur_run_together_with_another_word_is_masked(engine, frame):
    slur = next(word for word in censorable_words() if is_slur(word))
    assert slur not in shown(build_view(engine.analyse(frame.format(slur)), mask_slurs=True))[0]


def test_a_card_shows_its_families_and_describes_itself(engine):
    card = draw_card(build_view(engine.analyse(PLAIN)), "Kettle")
    colours = {colour for count, colour in picture(card).getcolors() if count > 1500}
    assert picture(card).width == 1080 and set(HUES[:2]) <= colours
    assert all(part in card.alt for part in ("Kettle", "AABB", "shelf"))


@pytest.mark.parametrize("text", [SONG, DENSE, SONG.replace("\n", " "), "WWWW" * 10 + "-" + "m" * 300], ids=range(4))
def test_rows_fit_and_pages_lose_nothing(engine, text):
    view = build_view(engine.analyse(text))
    face, pages = lay_out(view.lines, (42, 38), 900)
    rows = [row for page in pages for row in page]
    assert max(map(len, pages)) <= PAGE_ROWS
    assert max(sum(piece_width(piece, face) for piece in row.pieces) for row in rows) <= 900
    assert "".join(text for row in rows for text, _ in row.pieces).replace(" ", "") == "".join(shown(view)).replace(
        " ", ""
    )


def test_no_page_is_left_with_a_lone_bar(engine):
    view = build_view(engine.analyse("I have a cat\nHe wears a hat\n" * 15))
    assert min(map(len, lay_out(view.lines, (42,), 900).pages)) > 10


def test_a_page_past_the_end_is_the_last(engine):
    card = draw_card(build_view(engine.analyse(SONG)), "x" * 500, page=99)
    assert card.page == card.pages - 1 > 1 and len(card.alt) <= 1024


def test_families_in_one_bar_never_look_alike(engine):
    view = build_view(engine.analyse(f"{DENSE}\n{SONG}"))
    styles = family_styles(view.lines)
    for line in view.lines:
        present = {piece.family for piece in line.pieces} - {None}
        assert len({styles[family] for family in present}) == len(present)


@pytest.mark.parametrize("blindness", RED_GREEN_BLINDNESS)
def test_hues_stay_apart_for_colour_blind_readers(blindness):
    seen = ((np.array(HUES) / 255) ** 2.2 @ np.transpose(blindness)).clip(0, 1) ** (1 / 2.2) * 255
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 30


def test_no_character_is_drawn_as_a_box():
    assert font(42).drawable("Zoë 🔥𝐁ig Я さ\u200b") == "Zoë Big Я sa"


@pytest.mark.parametrize("count", [0, 1, 80])
def test_the_progress_plot_has_a_dot_for_each_verse(count):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    card = draw_progress([(start + timedelta(n), 0.1 + n / 200) for n in range(count)], "Kettle")
    dots = dict(map(reversed, picture(card).getcolors())).get(HUES[1], 0)
    assert dots >= 10 * count and (f"of {count} verses" in card.alt) == bool(count)
