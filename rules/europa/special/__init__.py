"""Section 12: the special rules, each of which a scenario may switch on."""
