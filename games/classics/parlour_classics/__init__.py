"""Six classic patiences, as Parlour plugins. Every module of this package is private."""

from pathlib import Path


def help_for(game: str) -> str:
    return (Path(__file__).parent / "help" / f"{game}.md").read_text(encoding="utf-8")
