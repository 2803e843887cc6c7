"""A game's guided first game. It is neither saved nor scored."""

from collections.abc import Sequence
from typing import Any

from textual.binding import Binding

from parlour.api import Game, Refused
from parlour.canvas import Canvas
from parlour.core.deals import Deal
from parlour.core.faults import blame
from parlour.core.session import Session
from parlour.core.settings import resolve
from parlour.ui.screens.table import TableScreen
from parlour.ui.widgets.canvas_widget import wrapped


class LessonScreen(TableScreen):
    BINDINGS = [
        Binding(key, action, label, id=name, tooltip=label)
        for key, action, label, name in (
            ("u", "undo", "Back a step", "undo"),
            ("h", "do_it", "Do it for me", "hint"),
            ("n", "new", "Play a real game", "new"),
            ("question_mark", "help", "Help", "help"),
            ("q", "leave", "Leave", "leave"),
        )
    ]
    DEFAULT_CSS = """
    LessonScreen > #header { height: 2; }
    LessonScreen.-bare > #status { display: none; }
    """

    def __init__(self, game: Game[Any], waiting: Session[Any] | None = None) -> None:
        """`waiting` is the game at the table under this screen, which the lesson goes back to."""
        assert game.lesson
        self._lesson, self._waiting = game.lesson, waiting
        settings = resolve(game, game.lesson.settings)
        super().__init__(Session(Deal(game, settings, layout=game.lesson.layout)))

    @property
    def live(self) -> bool:
        return self.session.cursor < len(self._lesson.steps)

    def on_mount(self) -> None:
        self.player.note(f"offered {self.session.game.id}")
        self._point()

    def draw_header(self, canvas: Canvas) -> None:
        steps = self._lesson.steps
        done = min(self.session.cursor, len(steps) - 1)
        canvas.fill(0, 0, canvas.width, 2, "on panel")
        closing = self._lesson.closing or "That is all there is to it."
        lines = wrapped(steps[done].text if self.live else closing, canvas.width - 8)
        left = max((canvas.width - 6 - max(map(len, lines))) // 2, 1)
        x = canvas.text(left, 0, f" {done + 1}/{len(steps)} ", "bold panel on accent")
        canvas.text(x + 1, 0, "\n".join(lines), "bold text")

    def submit(self, moves: Sequence[str]) -> bool:
        before = self.session.state
        try:
            if not self.live or list(moves) != [self.hint]:
                with blame(self.session.game):
                    before.play(moves[0] if moves else "")
                raise Refused(f"That is allowed, but for now: {self.spoken(self.hint or '')}.")
            self.session.play(moves)
        except Refused as error:
            self.say(str(error), "bad")
            return False
        self._point(before, moves)
        if not self.live:
            self.say(
                f"Well done: you know the game. Press {self.key('new')} to play.", "bold accent"
            )
        return True

    def action_undo(self) -> None:
        if self.session.can_undo:
            before = self.session.state
            self.session.undo()
            self._point(before)

    def action_do_it(self) -> None:
        if self.hint:
            self.table.play(self.hint)

    def action_new(self) -> None:
        game, waiting = self.session.game, self._waiting
        if not waiting:
            self.shell.new_game(game, self.player.profile.settings(game))
        elif waiting.status == "playing":
            self.dismiss()
        else:
            self.shell.new_game(game, waiting.settings)

    def action_leave(self) -> None:
        if self._waiting:
            self.dismiss()
        else:
            self.shell.leave()

    def _point(self, before: object = None, moves: Sequence[str] = ()) -> None:
        self.hint = self._lesson.steps[self.session.cursor].move if self.live else None
        self.say("")
        self.show(before, moves)
