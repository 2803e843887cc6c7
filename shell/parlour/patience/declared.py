"""What can be told from a declaration of piles alone, and what is wrong with a bad one."""

from collections import Counter
from collections.abc import Sequence
from inspect import signature
from typing import TypeVar

from parlour.api import Refused
from parlour.cards import RANKS
from parlour.patience.piles import (
    Cells,
    Columns,
    Foundations,
    Pairs,
    Piles,
    Reserve,
    Spread,
    Stock,
    Waste,
    down,
    up,
)

CELL_NAMES = "ABCDEGHIJK"
_KINDS = (Stock, Waste, Foundations, Cells, Columns, Reserve, Spread, Pairs)
_LIFTS = ("one", "run", "suit", "cells", "any")
_T = TypeVar("_T")


def find(piles: Piles, kind: type[_T]) -> _T | None:
    return next((each for each in piles if isinstance(each, kind)), None)


def face_down_counts(columns: Columns) -> list[int]:
    shown = columns.deal if columns.face_up is None else columns.face_up
    if isinstance(shown, int):
        shown = [shown] * len(columns.deal)
    _need(len(shown) == len(columns.deal), "Columns needs a face_up for each column, or one number")
    pairs = list(zip(columns.deal, shown, strict=True))
    _need(all(n >= min(size, 1) for size, n in pairs), "Columns needs a face_up of at least 1")
    return [max(size - n, 0) for size, n in pairs]


def hides(piles: Piles) -> bool:
    """Some card is dealt face down."""
    columns, spread = find(piles, Columns), find(piles, Spread)
    if find(piles, Stock) or find(piles, Reserve) or (spread and spread.face_down):
        return True
    return columns is not None and any(face_down_counts(columns))


def sends_home(piles: Piles) -> bool:
    """Single cards go to foundations."""
    homes = find(piles, Foundations)
    return homes is not None and not homes.whole


def cards_across(piles: Piles) -> int:
    """How many cards wide the columns or the spread are."""
    if spread := find(piles, Spread):
        margin = min(len(row) - len(row.lstrip()) for row in spread.rows)
        return (max(len(row.rstrip()) for row in spread.rows) - margin) // 2 + 1
    columns = find(piles, Columns)
    return len(columns.deal) if columns else 0


def check_piles(piles: Piles, cards: int) -> None:
    """Raises `Refused` with the first thing that is wrong, for a pack of that many cards."""
    _need(isinstance(piles, Sequence), "piles must be a list, or a function that returns one")
    for each in piles:
        if isinstance(each, type) and each in _KINDS:
            _need(False, f"{each.__name__} needs its brackets: {each.__name__}(...)")
        _need(isinstance(each, _KINDS), f"the piles include {each!r}, which is not one")
        _check_types(each)
    for kind in _KINDS:
        _need(sum(isinstance(each, kind) for each in piles) <= 1, f"{kind.__name__} comes twice")
    stock, columns, homes = find(piles, Stock), find(piles, Columns), find(piles, Foundations)
    spread, reserve, cells = find(piles, Spread), find(piles, Reserve), find(piles, Cells)
    waste, pairs = find(piles, Waste), find(piles, Pairs)
    _need((columns is None) != (spread is None), "there must be either Columns or a Spread")
    _need(not (homes and pairs), "there cannot be both Foundations and Pairs")
    _need(
        homes or pairs or (waste and waste.build),
        "cards need somewhere to go: Foundations, Pairs, or a Waste with a build",
    )
    dealt = 0
    if columns:
        _check_columns(columns)
        dealt += sum(columns.deal)
    if spread:
        dealt += sum(len(row.replace(" ", "")) for row in spread.rows)
    if reserve:
        _need(reserve.deal >= 1, "Reserve needs a deal of at least 1")
        dealt += reserve.deal
    if cells:
        _need(1 <= cells.count <= len(CELL_NAMES), f"Cells number from 1 to {len(CELL_NAMES)}")
    if homes:
        _need(homes.base in (*RANKS, "dealt"), 'Foundations needs a base of one rank, or "dealt"')
        _need(
            homes.count >= 1 and cards % homes.count == 0,
            f"{homes.count} Foundations cannot share {cards} cards evenly. Each deck fills 4, "
            "so change their count, or give patience() decks=2 for two decks",
        )
        if homes.base == "dealt":
            dealt += 1
    if stock:
        _need(stock.to in ("waste", "columns"), 'Stock goes to "waste" or to "columns"')
        _need(waste if stock.to == "waste" else columns, f"Stock has no {stock.to} to go to")
        _need(stock.draw >= 1, "Stock needs a draw of at least 1")
        _need((stock.redeals or 0) >= 0, "Stock cannot have fewer than 0 redeals")
    _need(
        dealt <= cards,
        f"the deal takes {dealt} cards, and the pack has {cards}. Deal fewer, or give patience() "
        "more decks",
    )
    _need(
        stock or dealt == cards, f"the deal takes {dealt} of {cards} cards, and there is no Stock"
    )


def check_function(function: object, name: str, *arguments: str) -> None:
    """Raises `Refused` unless it can be called with these arguments."""
    rule = f"{name} must be a function of ({', '.join(arguments)})"
    if not callable(function):
        raise _fault(rule)
    try:
        signature(function).bind(*arguments)
    except TypeError:
        raise _fault(rule) from None
    except ValueError:  # Some built-in functions do not say what they take.
        pass


def check_number(value: object, name: str) -> None:
    _need(isinstance(value, int), f"{name} must be a whole number, not {value!r}")


def _check_types(pile: object) -> None:
    kind = type(pile).__name__
    if isinstance(pile, Waste | Foundations | Columns):
        _check_build(pile.build, kind)
    match pile:
        case Stock():
            check_number(pile.draw, "Stock's draw")
            check_number(pile.redeals or 0, "Stock's redeals")
        case Foundations() | Cells():
            check_number(pile.count, f"the count of {kind}")
        case Reserve():
            check_number(pile.deal, "Reserve's deal")
        case Pairs():
            check_function(pile.match, "the match of Pairs", "cards")
        case Spread():
            is_drawn = _is_list(pile.rows, str) and not isinstance(pile.rows, str)
            _need(is_drawn and pile.rows, 'Spread needs a list of rows, such as [" #", "# #"]')
        case Columns():
            _check_column_types(pile)


def _check_build(build: object, kind: str) -> None:
    for maker in (down, up):
        name = maker.__name__
        _need(
            build is not maker,
            f'build={name} in {kind} needs its brackets: build={name}() or build={name}("suit")',
        )
    if build is not None:
        _need(callable(build), f'build in {kind} must be a function, such as down("alternate")')
        check_function(build, f"build in {kind}", "below", "above")


def _check_column_types(columns: Columns) -> None:
    _need(
        _is_list(columns.deal, int),
        "deal in Columns must be a list with a size for each column, such as deal=[4] * 10",
    )
    shown, order = columns.face_up, columns.order or ()
    _need(
        shown is None or isinstance(shown, int) or _is_list(shown, int),
        "face_up must be a number, or a list with one for each column",
    )
    _need(
        _is_list(order, Sequence) and all(_is_list(row, int) for row in order),
        "order must be a list of rows, each a list of column numbers",
    )
    if columns.arrange is not None:
        check_function(columns.arrange, "arrange", "cards")
    if callable(columns.lift):
        check_function(columns.lift, "lift", "cards", "size")
    if callable(columns.empty):
        check_function(columns.empty, "empty", "card")


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, Sequence) and all(isinstance(each, kind) for each in value)


def _check_columns(columns: Columns) -> None:
    _need(columns.deal and min(columns.deal) >= 0, "Columns needs a size for each column")
    face_down_counts(columns)
    _need(
        callable(columns.lift) or columns.lift in _LIFTS,
        f"lift must be a function, or one of: {', '.join(_LIFTS)}",
    )
    empty = columns.empty
    _need(
        callable(empty)
        or empty in ("any", "none")
        or (_is_list(empty, str) and set(empty) <= set(RANKS)),
        'empty must be "any", "none", ranks such as "K", or a function',
    )
    if columns.order is not None:
        given = Counter(number for row in columns.order for number in row)
        wanted = Counter(dict(enumerate(columns.deal, 1)))
        _need(given == wanted, "order must give each column, from 1, as many cards as deal does")


def _need(holds: object, rule: str) -> None:
    if not holds:
        raise _fault(rule)


def _fault(rule: str) -> Refused:
    return Refused(f"In this patience, {rule}.")
