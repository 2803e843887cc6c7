"""Goes through a game move by move: what was within reach, and which moves let it go."""
