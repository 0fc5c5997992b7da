"""An attack from its declaration to the advance, one module for each part of the rules."""
