"""Satori's guided first game."""

from parlour.api import Lesson, Step

LESSON = Lesson(
    layout="r╔ r╦ b═ . r╚ r╝",
    steps=(
        Step(
            text="Tiles come one at a time, and never turn or move. "
            "Place this one on the starred square, E5.",
            move="E5",
        ),
        Step(text="Arms that meet make a join. Red on red scores 7. Put it on F5.", move="F5"),
        Step(text="Different colours join too, but for only 2. Put it on G5.", move="G5"),
        Step(text="A blank scores nothing. Put it where no arm points: D5.", move="D5"),
        Step(
            text="The tray shows what is still to come, so you can leave gaps for it. "
            "Put this on E6.",
            move="E6",
        ),
        Step(text="Closing a loop joins twice. Put the last tile on F6 for 14.", move="F6"),
    ),
    closing="A full game has 60 tiles. Keep the colours together, and close loops.",
)
