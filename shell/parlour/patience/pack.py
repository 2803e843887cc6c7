"""Typed layouts: the whole pack, in dealing order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from parlour.api import Refused


def check_pack(cards: Sequence[str], packs: Iterable[Sequence[str]]) -> None:
    """Raises `Refused` unless `cards` is one of `packs`, naming how it differs from the nearest."""
    given = Counter(cards)
    wanted = min(map(Counter, packs), key=lambda pack: (given - pack).total())
    faults = []
    if strangers := [card for card in given if card not in wanted]:
        faults.append(f"{_listed(strangers)} not in this game's pack")
    if repeated := [card for card in given - wanted if card in wanted]:
        faults.append(f"{_listed(repeated)} repeated")
    if missing := list(wanted - given):
        faults.append(f"{_listed(missing)} missing")
    if faults:
        raise Refused(
            f"{', and '.join(faults)}. A layout is all {wanted.total()} cards, in dealing order."
        )


def _listed(cards: Sequence[str]) -> str:
    more = f" and {len(cards) - 8} more" if len(cards) > 8 else ""
    return f"{' '.join(cards[:8])}{more} {'are' if len(cards) > 1 else 'is'}"
