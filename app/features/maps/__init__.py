"""Drafts map files from real geography. Only `command` and `recipe` work without the extra."""
