"""Every use of a library's internals, each with its reason. Nothing here imports Parlour."""
