"""Draws the lobby's games: side by side while they fit, and otherwise as a list."""

from __future__ import annotations

import contextlib
from typing import Any

from rich.cells import cell_len

from parlour.api import Game, Refused
from parlour.canvas import Canvas
from parlour.core import words
from parlour.core.registry import Plugin
from parlour.core.settings import variant_key, variant_name
from parlour.drawing.cells import fitted
from parlour.drawing.painter import check_styles
from parlour.play import dealing
from parlour.store.player import Player
from parlour.ui.keymap import bindings, key_for
from parlour.ui.widgets.canvas_widget import LIT, CanvasWidget, wrapped
from parlour.ui.widgets.lettering import letter

_LIST = 28
_SIZES = ((58, 23), (50, 20), (38, 16))
"""A tile's width and height, the largest first."""


class GamePicker(CanvasWidget):
    DEFAULT_CSS = "GamePicker { height: 1fr; }"

    def __init__(self, player: Player, chosen: str | None) -> None:
        super().__init__()
        self._plugins = player.registry.plugins
        self.reload(player)
        chosen = chosen or next(iter(self._waiting), None)
        self._index = next((n for n, each in enumerate(self._plugins) if each.id == chosen), 0)

    @property
    def game(self) -> Game[Any] | None:
        return self._plugins[self._index].game if self._plugins else None

    def reload(self, player: Player) -> None:
        self._player = player
        self._waiting = {name: len(files) for name, files in dealing.waiting_files(player).items()}
        self.reload_notes()

    def reload_notes(self) -> None:
        self._notes: dict[str, list[str]] = {}

    def move(self, by: int) -> None:
        last = max(len(self._plugins) - 1, 0)
        index = self._index + by
        self._index = index % (last + 1) if abs(by) == 1 else max(min(index, last), 0)
        for surface in self.screen.query(CanvasWidget):
            surface.redraw()

    def press(self, spot: str) -> str:
        index, _, action = spot.partition(" ")
        self.move(int(index) - self._index)
        return action or ("play" if self.clicks == 2 else "")

    def on_mouse_scroll_down(self) -> None:
        self.move(self._index < len(self._plugins) - 1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-(self._index > 0))

    def draw(self, canvas: Canvas) -> None:
        count, scale = len(self._plugins), 1 + (canvas.height >= 34)
        head = 1 + 2 * scale + 2 + (scale > 1)
        tall = [size for size in _SIZES if size[1] + head < canvas.height] or [_SIZES[-1]]
        fits = [size for size in tall if count * (size[0] + 2) <= canvas.width]
        beside = [size for size in tall if size[0] + _LIST + 6 <= canvas.width] or [_SIZES[-1]]
        width, height = (fits or beside)[0]
        top = max((canvas.height - head - height + 1) // 2, 1)
        letter(canvas, top, "PARLOUR", "accent", "felt", scale)
        welcome = f"♠ ♥  {self._player.title}  ♦ ♣"
        if self._player.title == "default":
            welcome = "♠ ♥  solitaire for the terminal  ♦ ♣"
        canvas.centre(0, top + head - 2, canvas.width, welcome, "faint")
        y = top + head
        if not count:
            canvas.centre(0, y + 3, canvas.width, "No games are installed.", "bold ink")
        elif fits:
            left = (canvas.width - count * (width + 2) + 2) // 2
            for index in range(count):
                self._draw_tile(canvas, index, left + index * (width + 2), y, width, height)
        else:
            left = (canvas.width - _LIST - width - 2) // 2
            self._draw_list(canvas, left, y, height)
            self._draw_tile(canvas, self._index, left + _LIST + 2, y, width, height)

    def _draw_list(self, canvas: Canvas, x: int, y: int, height: int) -> None:
        canvas.fill(x, y, _LIST, height, "on shade")
        canvas.box(x, y, _LIST, height, "faint")
        count, room = len(self._plugins), height - 2
        canvas.text(x + 2, y, f" {self._index + 1} of {count} games ", "faint")
        first = max(min(self._index - room // 2, count - room), 0)
        for row, plugin in enumerate(self._plugins[first : first + room]):
            style = LIT if first + row == self._index else "ink" if plugin.game else "faint"
            flaw = "" if plugin.game else " (broken)"
            canvas.fill(x + 1, y + 1 + row, _LIST - 2, 1, style)
            canvas.text(
                x + 2, y + 1 + row, fitted(plugin.title, _LIST - 4 - len(flaw)) + flaw, style
            )
            canvas.spot(str(first + row), x + 1, y + 1 + row, _LIST - 2, 1)

    def _draw_tile(
        self, canvas: Canvas, index: int, x: int, y: int, width: int, height: int
    ) -> None:
        plugin, chosen = self._plugins[index], index == self._index
        canvas.fill(x, y, width, height, "on shade")
        canvas.box(x, y, width, height, "bold accent" if chosen else "faint")
        title = f" {fitted(plugin.title, width - 8)} "
        canvas.centre(x, y, width, title, LIT if chosen else "bold ink")
        canvas.spot(str(index), x, y, width, height)
        if plugin.game is None:
            self._draw_broken(canvas, plugin, x, y, width, height)
            return
        game, low = plugin.game, y + height - 7
        canvas.paste(x + 2, y + 1, self._picture(game, width - 4, height - 9))
        blurb = wrapped(words.blurb(game), width - 4)
        blurb[1:] = [" ".join(blurb[1:])]
        if game.id not in self._notes:
            self._notes[game.id] = self._about(game)
        notes = self._notes[game.id]
        if len(notes) > 2 and cell_len(" · ".join(notes)) > width - 4:
            notes = notes[::2]  # The top score gives way to the streak.
        rows = [(line, "ink") for line in blurb if line] + [(" · ".join(notes), "faint")]
        for row, (line, style) in enumerate(rows, low - (len(rows) > 2)):
            canvas.centre(x + 2, row, width - 4, line, style)
        saves = self._waiting.get(game.id, 0)
        first = {"play": "Continue", "new": "New"} if saves else {"play": "Play"}
        others = {"daily": "Daily"} | ({"lesson": "Learn"} if game.lesson else {})
        others |= {"saves": f"Saved {saves}"} if saves else {}
        self._draw_buttons(canvas, index, first, x, low + 3, width)
        self._draw_buttons(canvas, index, others, x, low + 5, width)

    def _draw_buttons(
        self, canvas: Canvas, index: int, labels: dict[str, str], x: int, y: int, width: int
    ) -> None:
        keys = {each.id: key_for(self.screen, each) for each in bindings(self.screen)}
        x += (width - sum(cell_len(keys[a] + label) + 4 for a, label in labels.items()) + 1) // 2
        for action, label in labels.items():
            lit = action == "play" and index == self._index
            end = canvas.text(x, y, f" {keys[action]} ", LIT if lit else "bold accent on button")
            end = canvas.text(end, y, f"{label} ", LIT if lit else "text on button")
            canvas.spot(f"{index} {action}", x, y, end - x, 1)
            x = end + 1

    def _draw_broken(
        self, canvas: Canvas, plugin: Plugin, x: int, y: int, width: int, height: int
    ) -> None:
        canvas.centre(x, y + 2, width, "This plugin failed to load.", "bold bad")
        lines = wrapped(plugin.error or "", width - 6)
        for row, line in enumerate(lines[: height - 5], y + 4):
            canvas.centre(x + 2, row, width - 4, line, "ink")

    def _picture(self, game: Game[Any], width: int, height: int) -> Canvas:
        def blank() -> Canvas:
            canvas = Canvas(width, height, self.look)
            canvas.fill(0, 0, width, height, "on shade")
            return canvas

        canvas = blank()
        try:
            if callable(game.picture):
                game.picture(canvas)
                check_styles(canvas)
            else:
                lines = (game.picture.strip("\n") or "♠ ♥ ♦ ♣").splitlines()
                x, y = (width - max(map(cell_len, lines))) // 2, (height - len(lines)) // 2
                canvas.text(max(x, 0), max(y, 0), "\n".join(lines), "ink")
        except (Exception, SystemExit):
            canvas = blank()
            canvas.centre(0, height // 2, width, "(its picture failed)", "faint")
        return canvas

    def _about(self, game: Game[Any]) -> list[str]:
        player, settings = self._player, self._player.profile.settings(game)
        parts = []
        if game.options:
            parts.append(variant_name(game, settings, player.profile.variants(game)))
        with contextlib.suppress(Refused):
            table = player.scores.table((game.id, game.revision, variant_key(game, settings)))
            for best in table[:1]:
                whose = "" if best.owner == player.name else f" by {best.player}"
                parts.append(f"top {words.scored(game, best.score)}{whose}")
        days, today = player.history.streak(player.name, game)
        parts += [f"streak {days}{' (done)' * today}"] * bool(days)
        return parts
