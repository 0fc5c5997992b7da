"""The computer opponent's place in the server, and self-play from the command line."""
