"""Members, their passwords, and how a request shows who sent it."""
