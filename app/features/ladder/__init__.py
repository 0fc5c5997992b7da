"""Ratings, the ladder and members' profiles, all worked out from finished games."""
