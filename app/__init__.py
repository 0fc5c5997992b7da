"""The Hexpost service and its command line.

These modules are internal. Hexpost promises its HTTP API, command line and file formats.
"""
