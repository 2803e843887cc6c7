"""A game's life, with no screen: what is allowed, what is help, and what is kept."""
