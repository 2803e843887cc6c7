"""For each level of Accordion's puzzles, a proof that a line needs its idea.

Each test also finds a tempting merge, open at the start, that loses. Short lines are searched to
the end. In long ones the proof is that cards which no chain of matches joins can never meet.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

Row = tuple[str, ...]
Merge = tuple[int, int]
"""The places of the pile that moves and of its target."""


def match(a: str, b: str) -> bool:
    return a[0] == b[0] or a[1] == b[1]


def merges(row: Row) -> list[Merge]:
    return [
        (source, target)
        for source in range(1, len(row))
        for target in (source - 1, source - 2)
        if target >= 0 and match(row[source], row[target])
    ]


def play(row: Row, merge: Merge) -> Row:
    source, target = merge
    return (*row[:target], row[source], *row[target + 1 : source], *row[source + 1 :])


@lru_cache(maxsize=300_000)
def chance(row: Row) -> float:
    """How often choosing among the merges at random wins."""
    if len(row) == 1:
        return 1
    choices = merges(row)
    return sum(chance(play(row, merge)) for merge in choices) / max(len(choices), 1)


@lru_cache(maxsize=300_000)
def winnable(row: Row) -> bool:
    return len(row) == 1 or any(winnable(play(row, merge)) for merge in merges(row))


def winners(row: Row) -> list[Merge]:
    return [merge for merge in merges(row) if winnable(play(row, merge))]


def losers(row: Row) -> list[Merge]:
    return [merge for merge in merges(row) if not winnable(play(row, merge))]


def winning_merges(row: Row, allow: Callable[[str, str], bool]) -> Iterator[tuple[Row, Merge]]:
    """Each merge that keeps a win, in each line that allowed merges which keep it can reach."""
    waiting, seen = [row], {row}
    for now in waiting:
        for source, target in winners(now):
            yield now, (source, target)
            after = play(now, (source, target))
            if allow(now[source], now[target]) and after not in seen:
                seen.add(after)
                waiting.append(after)


def in_every_win(row: Row, needed: Callable[[str, str], bool]) -> bool:
    """No win avoids every merge, of a card on a card, that is `needed`."""
    for now, (source, target) in winning_merges(row, lambda a, b: not needed(a, b)):
        if len(now) == 2 and not needed(now[source], now[target]):
            return False
    return True


def habit_wins(row: Row) -> bool:
    """Always taking the leftmost merge wins, or always taking the rightmost."""
    for end in (0, -1):
        now = row
        while choices := merges(now):
            now = play(now, choices[end])
        if len(now) == 1:
            return True
    return False


def groups(row: Row) -> list[set[str]]:
    found: list[set[str]] = []
    for card in row:
        joined = [group for group in found if any(match(card, other) for other in group)]
        found = [group for group in found if group not in joined]
        found.append({card}.union(*joined))
    return found


def cut_off(row: Row) -> list[set[str]]:
    """For each opening merge that splits the cards, the smallest part."""
    splits = [groups(play(row, merge)) for merge in merges(row)]
    return [min(parts, key=len) for parts in splits if len(parts) > 1]


def _needs(row: Row, merge: Merge) -> bool:
    return in_every_win(row, lambda a, b: (a, b) == (row[merge[0]], row[merge[1]]))


def order(row: Row) -> bool:
    """Of a few opening merges, one loses if it comes first and wins if it comes second."""
    if len(merges(row)) > 4 or len(losers(row)) != 1:
        return False
    source, target = losers(row)[0]
    seconds = [play(row, first) for first in winners(row)]
    pair = row[source], row[target]
    return any((now[s], now[t]) == pair for now in seconds for s, t in winners(now))


def jump(row: Row) -> bool:
    """Every win starts with a jump, and a step is open too."""
    steps = [(source, target) for source, target in merges(row) if source - target == 1]
    return bool(steps) and not set(steps) & set(winners(row))


def in_hand(row: Row) -> bool:
    """A merge that every win needs loses if it is made first, or second."""
    for merge in losers(row):
        pair = row[merge[0]], row[merge[1]]
        seconds = [play(row, first) for first in winners(row)]
        early = any((now[s], now[t]) == pair for now in seconds for s, t in winners(now))
        if not early and _needs(row, merge):
            return True
    return False


def lonely(row: Row) -> bool:
    """An opening merge covers the only partner of the one card that has no other."""
    alone = [card for card in row if sum(match(card, other) for other in row) == 2]
    return len(alone) == 1 and set(alone) in cut_off(row)


def upper_left(row: Row) -> bool:
    """Every win needs an opening merge onto the first card, and two other merges lose."""
    for merge in merges(row):
        if merge[1] == 0 and winnable(play(row, merge)) and _needs(row, merge):
            lost = losers(row)
            return len(lost) >= 2 and any(merge[0] in each for each in lost)
    return False


def walk_pair(row: Row) -> bool:
    """Two of a rank could merge at once. In every win each first covers some other card."""
    for source, target in merges(row):
        pair = row[source], row[target]
        if pair[0][0] == pair[1][0] and _walks(row, *pair) and _walks(row, *pair[::-1]):
            return True
    return False


def _walks(row: Row, card: str, mate: str) -> bool:
    """In every win `card` moves before it meets `mate`, and before either is covered."""

    def walk(a: str, b: str) -> bool:
        return a == card and b != mate

    return not any(
        now[target] in (card, mate) and not walk(now[source], now[target])
        for now, (source, target) in winning_merges(row, lambda a, b: not walk(a, b))
    )


def sweepers(row: Row) -> bool:
    """One rank makes half the merges of every win, and an opening merge that covers it loses."""
    counts = Counter(card[0] for card in row)
    for source, target in merges(row):
        rank = row[target][0]
        tempting = row[source][0] != rank and counts[rank] >= 3
        if not tempting or winnable(play(row, (source, target))):
            continue
        if _fewest_moves(row, rank) >= len(row) // 2:
            return True
    return False


@lru_cache(maxsize=100_000)
def _fewest_moves(row: Row, rank: str) -> int:
    """The fewest merges that cards of `rank` make in a win."""
    return min(
        (_fewest_moves(play(row, (s, t)), rank) + (row[s][0] == rank) for s, t in winners(row)),
        default=0,
    )


def _links(row: Row, suit: str) -> int:
    """How many pairs join `suit` to the other suits."""
    return sum(a[0] == b[0] for a in row for b in row if a[1] == suit != b[1])


def _suit_cut_off(row: Row, sizes: range) -> bool:
    for part in cut_off(row):
        suits = {card[1] for card in part}
        if len(part) in sizes and len(suits) == 1 and _links(row, suits.pop()) == 1:
            return True
    return False


def bridge(row: Row) -> bool:
    """An opening merge covers one of the only pair that links a long suit to the rest."""
    return _suit_cut_off(row, range(5, 14))


def short_suit(row: Row) -> bool:
    """The same for a suit of three or four cards."""
    return _suit_cut_off(row, range(2, 4))


def long_walk(row: Row) -> bool:
    """The first card's only partner is in the far half, and an opening merge covers it."""
    partners = [place for place in range(1, len(row)) if match(row[0], row[place])]
    return len(partners) == 1 and partners[0] >= len(row) // 2 and {row[0]} in cut_off(row)
