"""Private: the checks behind `parlour check` and `parlour.testing`."""
