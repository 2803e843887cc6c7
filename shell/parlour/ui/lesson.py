"""A game's guided first game. It is neither saved nor scored."""

from collections.abc import Sequence
from typing import Any

from textual.binding import Binding

from parlour.api import Game, Refused
from parlour.canvas import Canvas
from parlour.core import settings as rules
from parlour.core.deals import Deal
from parlour.core.faults import blame
from parlour.core.session import Session
from parlour.ui.dialog import Question
from parlour.ui.room import Room
from parlour.ui.surface import wrapped


class LessonRoom(Room):
    BINDINGS = [
        Binding("u", "undo", "Back a step", id="undo"),
        Binding("h", "do_it", "Do it for me", id="hint"),
        Binding("n", "new", "Skip to a real game", id="new"),
        Binding("question_mark", "help", "Help", id="help"),
        Binding("q", "leave", "Leave", id="leave"),
    ]
    DEFAULT_CSS = """
    LessonRoom > #header { height: 2; }
    LessonRoom.-bare > #status { display: none; }
    """

    def __init__(self, game: Game[Any]) -> None:
        assert game.lesson
        self._lesson = game.lesson
        settings = rules.resolve(game, game.lesson.settings)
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
        lines = wrapped(steps[done].text if self.live else "Well done.", canvas.width - 8)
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
            choices = {"Play a real game": self.action_new, "Lobby": self.shell.open_lobby}
            text = self._lesson.closing or "That is all there is to it."
            self.app.push_screen(Question("You know the game", text, choices, cancel=None))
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
        game = self.session.game
        self.shell.new_game(game, self.player.profile.settings(game))

    def action_leave(self) -> None:
        self.shell.leave()

    def _point(self, before: object = None, moves: Sequence[str] = ()) -> None:
        self.hint = self._lesson.steps[self.session.cursor].move if self.live else None
        self.say("")
        self.show(before, moves)
