"""Private copies of a position, in which a member plays both sides to try things out."""
