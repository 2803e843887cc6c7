"""Panels that open over a screen, and return what was chosen."""
