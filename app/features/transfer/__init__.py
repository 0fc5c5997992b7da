"""Exporting a game, importing one, and checking an export's dice."""
