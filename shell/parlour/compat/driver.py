"""Changes to how Textual's driver reads the terminal."""

import codecs
import sys
from functools import partial


def forgive_bytes() -> None:
    """Textual's driver stops at a byte that is not UTF-8. This makes it read past it."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
            codecs.getincrementaldecoder(encoding), errors="ignore"
        )
