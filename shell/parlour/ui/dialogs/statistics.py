"""One profile's figures for a game, a plot of its results, and its past games."""

from pathlib import Path
from typing import Any

from textual.app import ComposeResult

from parlour.api import Game, Refused, Settings
from parlour.canvas import Canvas
from parlour.core import record, words
from parlour.store.history import Result
from parlour.store.statistics import statistics
from parlour.ui.dialogs.base import Actions, Prompt
from parlour.ui.dialogs.past_games import PastGamesPage
from parlour.ui.widgets.canvas_widget import CanvasWidget

_COLUMNS = {"Date": 16, "Deal": 0, "Result": -12, "Time": -7, " ": 8}


class StatisticsPage(PastGamesPage):
    DEFAULT_CSS = """
    StatisticsPage #figures { height: 5; }
    StatisticsPage #plot { height: 28%; }
    """

    def __init__(self, game: Game[Any], settings: Settings) -> None:
        super().__init__("Statistics", game, settings, _COLUMNS)
        self._all = [r for r in self.player.history.results(self.player.name) if r.game == game.id]
        self._shown: list[Result] = []
        self.rows.empty = "No games yet. One counts when it is finished or given up."
        self.stepper.pages = self.variants(self._all)

    def body(self) -> ComposeResult:
        yield self.stepper
        yield CanvasWidget(self._draw_figures, id="figures")
        yield CanvasWidget(self._draw_plot, id="plot")
        yield self.rows

    def buttons(self) -> Actions:
        export = {} if self.context.hosted else {"Export…": self._export}
        return {
            "Watch": self.watch_it,
            "Try again": self.try_it,
            **export,
            "Close": self.action_close,
        }

    def on_mount(self) -> None:
        self.turned()

    def turned(self) -> None:
        self._shown = [result for result in self._all if result.table == self.stepper.page]
        self.rows.fill(self._shown[::-1])
        self.redraw()

    def cells(self, result: Result) -> list[str]:
        return [
            result.date[:16].replace("T", " "),
            str(result.deal or "typed"),
            self.outcome(result),
            words.clock(result.seconds),
            "assisted" * result.assisted,
        ]

    def _draw_figures(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        stats = statistics(self._shown)
        finished = f"of {stats.finished} finished"
        figures = [
            ("Played", str(stats.played), f"{stats.assisted} assisted"),
            (
                "Best",
                "-" if stats.best is None else str(stats.best),
                self.game.unit[stats.best != 1],
            ),
            ("Mean", "-" if stats.mean is None else f"{stats.mean:.1f}", finished),
        ]
        if self.game.can_win:
            time = "-" if stats.win_seconds is None else words.clock(stats.win_seconds)
            figures += [
                ("Won", str(stats.wins), f"of {stats.played}"),
                ("Mean time", time, f"of {stats.wins} won"),
                ("Streak", str(stats.streak), f"longest {stats.longest_streak}"),
            ]
        spare = (canvas.width - sum(max(map(len, each)) for each in figures)) // len(figures)
        x = 0
        for figure in figures:
            width = max(map(len, figure)) + spare
            for y, (text, style) in enumerate(
                zip(figure, ("text", "bold accent", "muted"), strict=True)
            ):
                canvas.centre(x, y + 1, width, text, style)
            x += width

    def _draw_plot(self, canvas: Canvas) -> None:
        """A bar for each of the latest finished games, the oldest at the left."""
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        room, rows = canvas.width - 8, canvas.height - 1
        shown = [each for each in self._shown if each.status != "abandoned"][-room:]
        if not shown or rows < 1:
            return
        low, high = min(0, *(each.score for each in shown)), max(1, *(each.score for each in shown))
        canvas.text(0, 0, f"{high:>5}", "muted")
        canvas.text(0, rows - 1, f"{low:>5}", "muted")
        canvas.fill(6, 0, 1, rows, "muted", "│")
        pitch = min(room // len(shown), 4)
        for index, result in enumerate(shown):
            eighths = max(round((result.score - low) / (high - low) * rows * 8), 1)
            for row in range(-(-eighths // 8)):
                bar = " ▁▂▃▄▅▆▇█"[min(eighths - row * 8, 8)] * max(pitch - 1, 1)
                style = "good" if result.status == "won" else "accent"
                canvas.text(7 + index * pitch, rows - 1 - row, bar, style)
        better = "lower" if self.game.best == "low" else "higher"
        caption = f"{self.game.unit[1]} in {words.count(len(shown), 'finished game')}"
        canvas.text(7, rows, f"{caption}; {better} is better", "muted")

    def _export(self) -> None:
        session = self.opened()

        def write(name: str) -> None:
            try:
                path = Path(name.strip()).expanduser().absolute()
                with path.open("x", encoding="utf-8") as file:
                    file.write(record.dump(session.record()))
            except (ValueError, RuntimeError) as error:
                raise Refused("That is not a file's name.") from error
            self.context.say(f"Exported to {path}")

        name = f"{self.game.id}-{session.number or 'typed'}.toml"
        self.app.push_screen(Prompt("Export", "Write the record to this new file:", write, name))
