"""What a player may ask the solver, in text. Each answer is help."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from parlour.api import Refused
from parlour.cli.text.console import Console
from parlour.cli.text.table import Command
from parlour.core.capabilities import capabilities
from parlour.play import dealing
from parlour.play.controller import GameController
from parlour.play.hints import HintController, Reply


class Questions:
    def __init__(self, console: Console, controller: GameController) -> None:
        self._console, self._controller = console, controller
        self._hints = HintController(controller, console.advisor)

    def commands(self) -> dict[str, Command]:
        """Those that this game's solvers can answer."""
        can, hints = capabilities(self._controller.game), self._hints
        offered = {
            "hint": Command(self._hint, "Suggest a move. This and the like make a game assisted.")
        }
        if can.verdicts:
            offered["verdict"] = self._command(hints.verdict, "Say if the game can still be won.")
            offered["review"] = self._command(hints.go_back, "Go back to where it could be won.")
            offered["back"] = replace(offered["review"], listed=False)
        if can.solutions:
            about = "List the best moves found from here."
            offered["solution"] = self._command(hints.solution, about)
        return offered

    def agrees_to_help(self) -> bool:
        controller = self._controller
        if controller.catch_up():
            return False
        warning = dealing.help_warning(self._console.player, controller.session, controller)
        return warning is None or self._console.agrees(warning)

    def _command(self, question: Callable[[], Coroutine[Any, Any, Reply]], about: str) -> Command:
        return Command(lambda rest: self._ask(question), about)

    def _hint(self, rest: str) -> None:
        if not self._controller.live:
            raise Refused("The game is over.")
        self._ask(self._hints.hint)

    def _ask(self, question: Callable[[], Coroutine[Any, Any, Reply]]) -> None:
        if not self.agrees_to_help():
            return
        reply = self._console.wait_for(question())
        if reply.solution:
            steps = reply.solution.steps[reply.solution.cursor :]
            self._console.say(f"{reply.text}: {' '.join(move for step in steps for move in step)}")
        else:
            self._console.say(reply.text)
