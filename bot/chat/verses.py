"""Asking the desk for bars on a member's behalf."""

import re
from contextlib import suppress

from bot.chat.call import Call
from bot.chat.inputs import storable
from bot.chat.progress import Progress
from bot.render.discord_text import one_line
from bot.store import copies
from bot.store.database import StoreUnavailable
from bot.workers import writing
from engine.generator.verse import Verse, VerseRequest
from engine.limits import MAX_TOPIC_CHARACTERS, Refusal


def checked_topic(call: Call, topic: str) -> str:
    """A topic that the bot may repeat in public."""
    topic = " ".join(one_line(storable(topic)).split())
    if re.search(r"<(@[!&]?|#)\d{15,}>", topic):
        raise Refusal("Give the topic in words, not as a mention.")
    if len(topic) > MAX_TOPIC_CHARACTERS:
        raise Refusal(f"A topic can be at most {MAX_TOPIC_CHARACTERS} characters; shorten it.")
    if call.masking.apply(topic) != topic:
        raise Refusal("That topic has a word that isn't allowed here; pick another.")
    return topic


async def commission(call: Call, request: VerseRequest, progress: Progress) -> Verse:
    request = request._replace(profanity=call.settings.profanity, blocked=call.settings.blocked)
    await call.bot.crew.analysts.run(writing.check, request)  # so that nobody queues for a refusal
    async with progress:
        return await call.bot.crew.desk.write(call.user.id, request, progress)


async def remember(call: Call, fingerprint: copies.Fingerprint) -> None:
    """Keep the bot's own bars off the leaderboards. A verse is still worth sending if that fails."""
    with suppress(StoreUnavailable):
        await copies.remember_bot_verse(call.bot.database, fingerprint)
