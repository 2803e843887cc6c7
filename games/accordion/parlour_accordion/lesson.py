"""Accordion's guided first game."""

from parlour.api import Lesson, Step

LESSON = Lesson(
    layout="7S 7D 4C 9D 9C 2H 2C",
    steps=(
        Step(
            text="A card goes one or two places left, onto the same suit or rank. "
            "Put 9♦ on 7♦: click one and then the other, or use the arrows and Enter.",
            move="9D>7D",
        ),
        Step(
            text="The line closed up. No merge was left, so 9♣ dealt itself. "
            "It has two targets. Put it on 4♣.",
            move="9C>4C",
        ),
        Step(
            text="You never have to merge. Look ahead first: deal a card with d, "
            "or click the stock.",
            move="deal",
        ),
        Step(text="Deal the last card too.", move="deal"),
        Step(
            text="Ranks match as well as suits. 2♣ has two targets, and only one wins: "
            "put it on 2♥.",
            move="2C>2H",
        ),
        Step(text="Now put the 9♣ pile on 9♦. A pile moves as its top card.", move="9C>9D"),
        Step(text="One more: 2♣ on 9♣.", move="2C>9C"),
    ),
    closing="Fold all 52 cards into one pile to win.",
)
