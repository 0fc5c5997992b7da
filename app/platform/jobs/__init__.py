"""Work that outlives a request: rows that any worker can claim with a lease."""
