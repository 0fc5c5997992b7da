"""Scenarios: read from their files, listed, and kept with each game."""
