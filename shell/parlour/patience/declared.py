"""What can be told from a declaration of piles alone, and what is wrong with a bad one."""

from collections import Counter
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
    _need(all(up >= min(size, 1) for size, up in pairs), "Columns needs a face_up of at least 1")
    return [max(size - up, 0) for size, up in pairs]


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
    for each in piles:
        _need(isinstance(each, _KINDS), f"the piles include {each!r}, which is not one")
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
        _need(spread.rows and not isinstance(spread.rows, str), "Spread needs a list of rows")
        dealt += sum(len(row.replace(" ", "")) for row in spread.rows)
    if reserve:
        _need(reserve.deal >= 1, "Reserve needs a deal of at least 1")
        dealt += reserve.deal
    if cells:
        _need(1 <= cells.count <= len(CELL_NAMES), f"Cells number from 1 to {len(CELL_NAMES)}")
    if homes:
        _need(homes.base in (*RANKS, "dealt"), 'Foundations needs a base of one rank, or "dealt"')
        _need(
            homes.count >= 1 and cards % homes.count == 0, "Foundations must share the pack evenly"
        )
        if homes.base == "dealt":
            dealt += 1
    if stock:
        _need(stock.to in ("waste", "columns"), 'Stock goes to "waste" or to "columns"')
        _need(waste if stock.to == "waste" else columns, f"Stock has no {stock.to} to go to")
        _need(stock.draw >= 1, "Stock needs a draw of at least 1")
        _need((stock.redeals or 0) >= 0, "Stock cannot have fewer than 0 redeals")
    _need(dealt <= cards, f"the deal takes {dealt} cards, and the pack has {cards}")
    _need(
        stock or dealt == cards, f"the deal takes {dealt} of {cards} cards, and there is no Stock"
    )


def _check_columns(columns: Columns) -> None:
    _need(columns.deal and min(columns.deal) >= 0, "Columns needs a size for each column")
    face_down_counts(columns)
    _need(columns.build is None or callable(columns.build), "build must be a function, as down()")
    _need(
        callable(columns.lift) or columns.lift in _LIFTS,
        f"lift must be a function, or one of: {', '.join(_LIFTS)}",
    )
    empty = columns.empty
    _need(
        callable(empty) or empty in ("any", "none") or set(empty) <= set(RANKS),
        'empty must be "any", "none", ranks such as "K", or a function',
    )
    if columns.order is not None:
        given = Counter(number for row in columns.order for number in row)
        wanted = Counter(dict(enumerate(columns.deal, 1)))
        _need(given == wanted, "order must give each column, from 1, as many cards as deal does")


def _need(holds: object, rule: str) -> None:
    if not holds:
        raise Refused(f"In this patience, {rule}.")
