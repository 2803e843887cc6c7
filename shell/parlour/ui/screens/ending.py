"""The end of a game at a table: the question before ending it early, and then its result."""

from functools import partial

from textual.timer import Timer

from parlour.ui.screens.table import TableScreen

_LONG_MOTION_SECONDS = 0.5
"""The result waits for an animation as long as this, such as an automatic finish."""


class Ending:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._result_due: Timer | None = None

    def ask(self) -> None:
        from parlour.ui.dialogs.ending import EndQuestion

        screen = self._screen
        if screen.live and screen.session.can_end and screen.is_active:
            end = partial(screen.try_to, screen.controller.end)
            screen.app.push_screen(EndQuestion(screen.session, end, has_mouse=not screen.touch))

    def announce(self) -> None:
        screen = self._screen
        if screen.status.is_blank:
            screen.say(f"The game is over. {screen.press_key('new')} for another deal.")
        if screen.hooks.motion_seconds < _LONG_MOTION_SECONDS:
            self.show_result()
        else:
            self._result_due = screen.set_timer(screen.hooks.motion_seconds, self.show_result)

    def show_result(self) -> None:
        from parlour.ui.dialogs.game_over import GameOverDialog

        screen = self._screen
        self.cancel_result()
        if screen.is_active:
            screen.ask(GameOverDialog(screen.controller, screen.hooks.edge), self._chosen)

    def cancel_result(self) -> None:
        if self._result_due:
            self._result_due.stop()
        self._result_due = None

    def _chosen(self, action: str) -> None:
        if self._screen.check_action(action, ()):
            getattr(self._screen, f"action_{action}")()
