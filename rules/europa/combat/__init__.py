"""Sections 5 to 7: from the declaration of an attack to the advance after it."""
