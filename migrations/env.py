"""Alembic's entry point. It is handed a connection with a transaction open."""

from alembic import context

from app.platform.database import StoredRow

# The metadata is given for its naming convention, which names every key and index.
context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=StoredRow.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
