"""Private: `parlour serve`. It needs a POSIX system, and local play never imports it."""
