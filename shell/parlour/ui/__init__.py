"""Private: the screens, one to a file, each with its styles."""
