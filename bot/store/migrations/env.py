"""Run by Alembic, inside the transaction that `bot.store.opening` holds."""

from alembic import context

from bot.store.schema import metadata

if __name__ == "env_py":  # the name under which Alembic runs this file
    context.configure(
        connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
    )
    context.run_migrations()
