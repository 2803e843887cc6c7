"""From the bytes that a terminal sends to keys and clicks, handled one at a time."""
