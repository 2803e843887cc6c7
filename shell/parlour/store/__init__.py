"""Private: everything that Parlour keeps on disk."""
