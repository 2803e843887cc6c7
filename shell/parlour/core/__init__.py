"""Private: games, settings, sessions and records, with no screen and no stored files."""
