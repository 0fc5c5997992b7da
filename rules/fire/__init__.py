"""The fire and steps family: stacks fire by strength, and units wear down a step at a time."""
