"""Section 4: marches, overruns and railways, and the two phases in which they happen."""
