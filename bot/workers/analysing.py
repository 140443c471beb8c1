"""The jobs of the analysis workers. Each takes the worker's engine first."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.ranking import Figures
from bot.render import details, discord_card
from bot.render.card import Card, draw_card
from bot.render.discord_masking import Masking
from bot.render.plot import draw_progress
from bot.render.view import View, build_view
from bot.workers.process import Role
from engine.engine import Engine
from engine.results import Analysis, Suggestion
from engine.style.features import pool
from engine.style.fingerprint import fingerprint
from engine.text.offensive import is_profane, is_sexual

Features = Mapping[str, float]


class Sheet(NamedTuple):
    """Bars, and how they are to be heard and shown."""

    text: str
    author: str = ""
    taught: Mapping[str, str] = {}
    masking: Masking = Masking()


class Page(NamedTuple):
    """One page of a card, as a picture or as text, with the figures of the whole."""

    picture: Card | None
    text: str
    number: int  # from 0
    pages: int
    footer: str
    lyrics: str  # as shown, masks included
    scheme: str
    notes: tuple[str, ...]
    figures: Figures


def _prepare(engine: Engine) -> None:
    engine.preload()
    render(engine, Sheet("Warm the brush and load the paint\nFirst in line gets no complaint", "Barsmith"), 0, True)


ANALYST = Role("analysis", _prepare, job_seconds=20)


def version(engine: Engine) -> str:
    return engine.version


def measure(engine: Engine, text: str) -> tuple[Figures, int]:
    """A text's figures, and its number of bars."""
    analysis = engine.analyse(text)
    return _figures(engine, analysis), len(analysis.bars)


def render(engine: Engine, sheet: Sheet, number: int, as_picture: bool) -> Page:
    analysis, view = _view(engine, sheet)
    if as_picture:
        picture = draw_card(view, sheet.author, number)
        text, number, pages = "", picture.page, picture.pages
    else:
        texts = discord_card.text_pages(view)
        number = min(number, len(texts) - 1)
        picture, text, pages = None, texts[number], len(texts)
    return Page(
        picture=picture,
        text=text,
        number=number,
        pages=pages,
        footer=discord_card.footer(view),
        lyrics=discord_card.shown_lyrics(view),
        scheme=analysis.scheme,
        notes=analysis.notes,
        figures=_figures(engine, analysis),
    )


def detail(engine: Engine, sheet: Sheet, subject: str) -> list[str]:
    analysis, view = _view(engine, sheet)
    if subject == "coach":
        return [sheet.masking.apply(note) for note in engine.coach(analysis)]
    if subject == "rhymes":
        return details.rhyme_lines(view) + details.ending_lines(view)
    listers = {
        "figures": details.feature_lines,
        "alliteration": details.alliteration_lines,
        "guessed": details.guessed_lines,
    }
    return listers[subject](view)


def styles(_engine: Engine, writers: Sequence[Sequence[Features]]) -> list[tuple[str, ...]]:
    """A label and a value for each writer, for every feature."""
    return details.style_rows([pool(verses) for verses in writers])


def progress(_engine: Engine, densities: Sequence[tuple[int, float]], author: str) -> Card:
    return draw_progress([(datetime.fromtimestamp(moment, UTC), density) for moment, density in densities], author)


def suggest(
    engine: Engine, phrase: str, topic: str | None, taught: Mapping[str, str], masking: Masking, profanity: bool
) -> list[Suggestion]:
    def is_welcome(text: str) -> bool:
        coarse = not profanity and any(is_profane(word) or is_sexual(word) for word in text.lower().split())
        return not coarse and masking.apply(text) == text

    return [found for found in engine.suggest(phrase, topic, taught) if is_welcome(found.text)]


def _view(engine: Engine, sheet: Sheet) -> tuple[Analysis, View]:
    analysis = engine.analyse(sheet.text, taught=sheet.taught)
    return analysis, build_view(analysis, mask_slurs=sheet.masking.slurs, blocked=sheet.masking.blocked)


def _figures(engine: Engine, analysis: Analysis) -> Figures:
    ranking = analysis.ranking
    return Figures(engine.version, ranking.density, ranking.reason, dict(analysis.features), fingerprint(analysis))
