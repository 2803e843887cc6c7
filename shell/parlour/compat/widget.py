"""A widget whose handlers cannot end the program."""

from textual.message import Message
from textual.widget import Widget


class ExitProofWidget(Widget):
    async def _dispatch_message(self, message: Message) -> None:
        """Textual catches only `Exception` here, and no public method wraps every handler."""
        try:
            await super()._dispatch_message(message)
        except SystemExit as error:
            raise as_failure(error) from error


def as_failure(error: SystemExit) -> Exception:
    """A table that calls `sys.exit` has failed, and must not take the program with it."""
    return RuntimeError(f"it called sys.exit({error.code!r})").with_traceback(error.__traceback__)
