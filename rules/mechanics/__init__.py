"""Mechanics that several families share. Each takes its particulars as arguments."""
