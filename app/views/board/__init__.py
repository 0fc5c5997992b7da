"""Draws a scenario's map and counters as SVG. `picture.draw` is the way in."""
