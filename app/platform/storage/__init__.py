"""The club's database as a whole: migrating it, backing it up and restoring it."""
