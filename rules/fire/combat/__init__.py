"""Sections 5 and 6: attacks, fire and its results."""
