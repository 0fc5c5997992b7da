"""The scenarios on offer, as routes, pictures and rulebooks."""
