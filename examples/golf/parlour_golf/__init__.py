"""Golf: several piles, and a stock whose order is secret."""

from collections.abc import Iterator

from parlour import cardart
from parlour.api import Game, Option, hookimpl
from parlour.canvas import Canvas
from parlour_golf import rules

HELP = """Clear seven columns in runs up and down.

## Rules

Play the lowest card of any column onto the waste if it is one rank above or below the waste's top
card. Suits do not matter. When you cannot play, or would rather not, turn a card from the stock.
The stock is turned once. Clear every column to win; short of that, leave as few cards as you can.

Undo shows you the stock's order, so it marks the game as assisted.

## Advice

Look for the longest run before you play its first card, and keep the columns about level.
"""


def picture(canvas: Canvas) -> None:
    for n, card in enumerate(("7C", "8H", "9S", "8D")):
        cardart.face(canvas, canvas.width // 2 - 15 + 8 * n, (canvas.height - 5) // 2, card, (7, 5))


@hookimpl
def parlour_games() -> Iterator[Game[rules.Course]]:
    yield Game(
        id="golf",
        title="Golf",
        help=HELP,
        picture=picture,
        deal=rules.deal,
        start=rules.start,
        tidy=rules.tidy,
        mask=rules.mask,
        table="parlour_golf.table:GolfTable",
        best="low",
        unit=("card", "cards"),
        options=(
            Option(
                key="kings",
                label="Kings and aces",
                choices={"apart": "do not meet", "wrap": "are neighbours"},
                default="apart",
            ),
        ),
        presets={"standard": {}, "relaxed": {"kings": "wrap"}},
        undo_assists=True,
    )
