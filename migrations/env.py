"""Alembic's entry point. `Database.migrate` hands it a connection with a transaction open."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
