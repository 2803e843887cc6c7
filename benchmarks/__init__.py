"""Run `python -m benchmarks --help`."""

import warnings

warnings.filterwarnings("ignore", "DSA is deprecated")  # asyncssh says so on import.
