"""Alembic migrations. `bot.store.opening` applies them when the bot starts."""
