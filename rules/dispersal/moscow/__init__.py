"""Moscow 1941: Operation Typhoon and the winter counteroffensive, in six turns."""
