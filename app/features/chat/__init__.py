"""What is written at a game: the players' messages, and each one's private notes."""
