"""Telling members what has happened, by mail and through chat and push services."""
