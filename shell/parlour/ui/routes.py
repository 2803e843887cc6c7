"""Where each screen is. One is loaded when it is first opened, and none imports another."""

from importlib import import_module
from typing import Any, Literal

from textual.screen import Screen

Route = Literal[
    "lobby",
    "play",
    "lesson",
    "replay",
    "analysis",
    "puzzles",
    "puzzle",
    "calendar",
    "bot_game",
    "help",
    "menu",
    "question",
]

_SCREENS: dict[Route, str] = {
    "lobby": "screens.lobby:Lobby",
    "play": "screens.play:PlayScreen",
    "lesson": "screens.lesson:LessonScreen",
    "replay": "screens.replay:ReplayScreen",
    "analysis": "screens.analysis:AnalysisScreen",
    "puzzles": "screens.puzzles:PuzzlesScreen",
    "puzzle": "screens.puzzle:PuzzleScreen",
    "bot_game": "screens.bot_game:BotGameScreen",
    "help": "dialogs.help:HelpPage",
    "menu": "dialogs.menu:MenuPage",
    "calendar": "dialogs.calendar:CalendarPage",
    "question": "dialogs.base:Question",
}


def screen_class(route: Route) -> type[Screen[Any]]:
    module, _, name = _SCREENS[route].partition(":")
    found: type[Screen[Any]] = getattr(import_module(f"parlour.ui.{module}"), name)
    return found


def screen(route: Route, *arguments: Any) -> Screen[Any]:
    return screen_class(route)(*arguments)
