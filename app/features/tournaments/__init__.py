"""Round-robin tournaments, in which everyone plays everyone from both sides."""
