"""What needs the opponent's consent: a draw, and taking back a turn."""
