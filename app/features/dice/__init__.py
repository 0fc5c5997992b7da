"""A game's rolls, and how they compare with fair dice."""
