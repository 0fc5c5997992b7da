"""A game's hand-overs, to any of which a take-back or a rewind can go."""
