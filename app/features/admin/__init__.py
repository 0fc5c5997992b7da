"""What admins do: inviting, suspending, resetting passwords, and ruling on games."""
