"""The final score to expect after a placement, from the board and the set of tiles to come.

Nearly all points are scored within a colour, so each colour is planned alone. A placement
changes its own colour's plan, and any plan that wanted its square. The other plans are shared by
every placement, so that the luck of the search cancels when two are compared.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from parlour_satori import book
from parlour_satori.anneal import POINT, plan_for_points
from parlour_satori.rules import BLANK, COLOURS, SQUARES, Position, distance

_STEPS_PER_TILE = 1200
_HOT, _WARM, _COLD = 300, 190, 70
_OUT_OF_REACH = 0.8
"""The points that expert mode costs a plan, for each tile to come. Fitted to the bot's games."""

Stop = Callable[[], bool]


@dataclass(frozen=True)
class ColourPlan:
    points: int
    squares: dict[str, int]


class Outlook:
    """`stop` cuts the shared plans short. Each placement gets the same work whatever it says,
    since one that got less would look like a mistake.
    """

    def __init__(self, position: Position, stop: Stop) -> None:
        self._position = position
        self._colour = position.stack[0][0]
        self._plans: dict[str, ColourPlan] = {}
        # The drawn tile's colour comes last, so that it can keep out of the others' way.
        for colour in sorted(COLOURS, key=lambda each: each == self._colour):
            self._plans[colour] = self._plan(position, colour, {}, stop)

    def suggestions(self) -> list[int]:
        """Squares worth weighing: the plan's, the richest, and one that is in nobody's way."""
        position, wanted = self._position, self._wanted()
        spare = max(
            position.open_squares,
            key=lambda square: min((distance(square, other) for other in wanted), default=0),
        )
        if self._colour == BLANK:
            return [spare]
        planned = self._plans[self._colour].squares[position.stack[0]]
        richest = max(position.open_squares, key=position.gain)
        return [each for each in (planned, richest, spare) if each in position.open_squares]

    def after(self, square: int) -> float:
        """The final score to expect once the drawn tile is on `square`."""
        after = self._position.play(SQUARES[square])
        if not after.expert and book.on_course(after):
            return book.SCORE
        planned = 0
        for colour, plan in self._plans.items():
            if colour == self._colour:
                planned += self._plan(after, colour, plan.squares).points
            elif square in plan.squares.values():
                planned += min(plan.points, self._plan(after, colour, plan.squares).points)
            else:
                planned += plan.points
        if after.expert:
            return round(after.points + max(0, planned - _OUT_OF_REACH * len(after.stack)), 1)
        return min(book.SCORE, after.points + planned)

    def _wanted(self) -> set[int]:
        return {square for plan in self._plans.values() for square in plan.squares.values()}

    def _plan(
        self, position: Position, colour: str, known: dict[str, int], stop: Stop = lambda: False
    ) -> ColourPlan:
        """The best found for the tiles of `colour`, as if no other tile were to come."""
        tiles = tuple(sorted(tile for tile in position.stack if tile[0] == colour))
        if not tiles:
            return ColourPlan(0, {})
        alone = replace(position, stack=tiles, expert=False)
        found = list(self._searches(alone, known, stop))
        return max(found, key=lambda plan: plan.points)

    def _searches(self, alone: Position, known: dict[str, int], stop: Stop) -> Iterator[ColourPlan]:
        pattern, whole = book.pattern(alone, alone.stack[0][0], self._wanted())
        for start, heat in ((pattern, _HOT), (known, _WARM)):
            plan = plan_for_points(alone, start)
            yield ColourPlan(plan.total // POINT, plan.squares)
            if whole:
                return
            plan.anneal(_STEPS_PER_TILE * len(alone.stack), heat, _COLD, stop)
            yield ColourPlan(plan.total // POINT, plan.squares)
