"""What every game is made of: hexes, units, a state, orders, events and steps."""
