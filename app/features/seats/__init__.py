"""Who sits in a seat: taking a free one, handing one on, and a player's renaming or leaving."""
