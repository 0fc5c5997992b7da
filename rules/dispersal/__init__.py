"""The family of games in which combat leaves units Spent or Dispersed."""
