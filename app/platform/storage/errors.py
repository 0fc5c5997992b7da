class StorageError(Exception):
    """A refusal to touch a database or a backup, in words for whoever runs the club."""
