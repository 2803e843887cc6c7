"""`parlour play --text`: a game as lines of text, for a screen reader or a pipe."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

import click

from parlour.api import Refused
from parlour.cli.output import print_notices
from parlour.core import words
from parlour.core.faults import blame
from parlour.core.session import Session
from parlour.solving.advisor import Advisor
from parlour.solving.hints import HINT_SECONDS, hint_from
from parlour.store.player import Player

_MAX_LINE = 1000
_ENDINGS = {"won": "You won!", "stuck": "No moves left.", "finished": "The game is over."}


class TextGame:
    def __init__(self, player: Player, session: Session[Any]) -> None:
        self._player, self._session = player, session
        self._advisor, self._runner = Advisor(), asyncio.Runner()
        self._commands: dict[str, Callable[[], object]] = {
            "moves": lambda: _say(" ".join(session.legal) or "None."),
            "undo": lambda: self._change(session.undo),
            "redo": lambda: self._change(session.redo),
            "hint": self._hint,
            "end": lambda: self._change(session.end),
            "help": lambda: _say(session.game.help),
        }

    def run(self) -> None:
        session = self._session
        offered = [name for name in self._commands if name != "end" or session.game.can_end]
        _say(f"{session.game.title}. Type a move, or: {', '.join(offered)}, quit.")
        session.pause(False)
        self._show()
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(errors="replace")
        try:
            while session.status in ("playing", "stuck") and (line := self._read()) != "quit":
                try:
                    self._obey(line)
                except Refused as error:
                    _say(str(error))
        finally:
            self._advisor.close()
            self._runner.close()
            if session.status == "playing":
                self._player.save(session)

    def _read(self) -> str:
        print_notices(self._player.take_notices())
        click.echo("> ", nl=False)
        return ((sys.stdin and sys.stdin.readline(_MAX_LINE)) or "quit").strip()

    def _obey(self, line: str) -> None:
        if line.lower() in self._commands and line not in self._session.legal:
            self._commands[line.lower()]()
        elif line:
            self._change(lambda: self._session.play([line]))
        else:
            self._show()

    def _change(self, act: Callable[[], object]) -> None:
        act()
        self._player.save(self._session)
        self._show()

    def _show(self) -> None:
        session = self._session
        placing = None if session.status == "playing" else self._player.finish(session)
        with blame(session.game):
            _say(session.masked().text())
        score = words.scored(session.game, session.score) + ", assisted" * session.assisted
        _say(f"{score}. {_ENDINGS.get(session.status, '')}".strip())
        if placing and placing.place:
            _say(f"Place {placing.place} in the high scores.")
        print_notices(self._player.take_notices())

    def _hint(self) -> None:
        session = self._session
        if session.status != "playing":
            raise Refused("The game is over.")
        session.assisted = True
        self._player.save(session)
        advice = self._runner.run(self._advisor.advise(session, HINT_SECONDS))
        _say("Hint: {} ({}).".format(*hint_from(advice, session)))


def _say(text: str) -> None:
    click.echo(words.printable_lines(text))
