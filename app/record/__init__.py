"""Each game's append-only record, and the one transaction that adds to it."""
