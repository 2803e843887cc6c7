"""The text mode: a game as lines of text, for a screen reader or a pipe."""
