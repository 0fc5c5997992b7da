"""Time limits: the clock of a game, holidays, and making good an outage."""
