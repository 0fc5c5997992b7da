"""Barbarossa 1941: the invasion of the Soviet Union, a month to the turn."""
