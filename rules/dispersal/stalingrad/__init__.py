"""Stalingrad 1942."""
