"""Games in the database: opening and joining them, orders, history and dice."""
