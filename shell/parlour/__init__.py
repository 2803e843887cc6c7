"""A solitaire parlour for the terminal. The public modules are listed in plugins.md."""
