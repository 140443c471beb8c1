"""The full set of workers that a bot starts with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.settings import Settings
from bot.workers import analysing, writing
from bot.workers.desk import VerseDesk
from bot.workers.pool import Pool

LONGEST_ANALYSIS_LINE = 250
LONGEST_NGRAM_LINE = 20


class Crew(NamedTuple):
    analysts: Pool
    ngram: Pool
    desk: VerseDesk
    version: str  # the detector's


@asynccontextmanager
async def start_crew(settings: Settings) -> AsyncIterator[Crew]:
    """Analysis and writing have separate processes, so verses never hold up a card."""
    with (
        Pool(analysing.ANALYST, settings.workers, LONGEST_ANALYSIS_LINE) as analysts,
        Pool(writing.NGRAM_WRITER, 1, LONGEST_NGRAM_LINE) as ngram,
    ):
        await asyncio.gather(analysts.loaded(), ngram.loaded())
        yield Crew(analysts, ngram, VerseDesk(ngram, settings.verse_queue), await analysts.run(analysing.version))
