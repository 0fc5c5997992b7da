"""The games. Pure: no web, database, files, clock or global randomness.

These modules are internal. Hexpost promises its HTTP API, command line and file formats.
"""
