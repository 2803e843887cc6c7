"""Whole screens: the lobby, and the views of a game."""
