"""The computer player: one player for every game, told of each by its doctrine."""
