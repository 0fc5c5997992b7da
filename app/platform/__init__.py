"""The database, settings, jobs, mail, errors, limits and pages. It knows nothing of games."""
