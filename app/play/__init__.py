"""Playing a match: orders, legal lists, previews, polling and the board's page."""
