"""Korsun 1944."""
