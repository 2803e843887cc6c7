"""Private: the commands, one to a file."""
