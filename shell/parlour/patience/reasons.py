"""What is good about a hinted move, from the cards that the player can see."""

from parlour.patience.moves import promise
from parlour.patience.notation import describe
from parlour.patience.position import Position
from parlour.patience.state import Move


def explain_hint(position: Position, text: str) -> str | None:
    move = position.read(text)
    if not move.size:
        return None
    after, source = position.after(move), move.source
    if not after.score():
        return "it wins the game"
    if position.rules.home_rule.whole and after.score() < position.score():
        return "it completes a suit"
    if turned := sum(position.hidden) - sum(after.hidden):
        return "it turns up a card" if turned == 1 else f"it turns up {turned} cards"
    if source in position.rules.columns and not after.cards[source]:
        return f"it empties column {position.rules.piles[source].name}"
    if source in position.rules.cells:
        return "it frees a cell"
    return _what_it_allows(position, after, move)


def _what_it_allows(position: Position, after: Position, move: Move) -> str | None:
    """A good move of another card, which could not be made before."""
    before = {describe(position, each) for each in position.moves()}
    for each in after.moves():
        said = describe(after, each)
        if promise(after, each) > 0 and each.source != move.target and said not in before:
            return f"it allows {said}"
    return None
