"""Private: what the public drawing modules and the screens are both built from."""
