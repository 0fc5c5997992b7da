"""What the family's strategic games share: road supply, replacement points and the Siberians."""
