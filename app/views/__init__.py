"""What an audience sees of a match: JSON, deltas and SVG."""
