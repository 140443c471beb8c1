"""What the engine accepts, and how it says no."""

MAX_CHARACTERS = 30_000
MAX_BARS = 600
MAX_FILE_BYTES = 128 * 1024
MAX_WORD_LETTERS = 40
MAX_TOPIC_CHARACTERS = 200
MAX_VERSE_BARS = 32
MIN_BAR_SYLLABLES = 4
MAX_BAR_SYLLABLES = 20


class Refusal(ValueError):
    """Input that cannot be served. The message is one sentence for the user, saying what to do."""
