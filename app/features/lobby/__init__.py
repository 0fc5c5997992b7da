"""Opening a game, a rematch, and the lists of games."""
