"""Puts the parts of a patience together as a `Game`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

from parlour import cards
from parlour.api import Game, Option, Refused, Settings
from parlour.patience import chores
from parlour.patience.pack import check_pack
from parlour.patience.piles import Piles
from parlour.patience.position import Position
from parlour.patience.reasons import explain_hint
from parlour.patience.rules import Rules

if TYPE_CHECKING:
    from parlour.canvas import Canvas

Pack = Callable[[Sequence[str], Settings], Sequence[str]]

_HOME = Option(
    key="home",
    label="Cards go home",
    choices={"safe": "when it is safe", "finish": "only to finish", "off": "by hand"},
    default="safe",
    preference=True,
)
_NARROW, _NARROW_CARDS = (44, 20), 10


def patience(
    *,
    id: str,
    title: str,
    help: str,
    piles: Piles | Callable[[Settings], Piles],
    options: Sequence[Option] = (),
    decks: int = 1,
    pack: Pack | None = None,
    **fields: Any,
) -> Game[Any]:
    """The game that these piles make.

    `pack` turns the shuffled cards into those that are played with. Any other field of `Game`
    may be given too, and replaces the one that is made here.
    """
    variants = _Variants(piles, options, decks, pack)
    every = [variants.rules(settings) for settings in variants.samples()]
    hides = any(rules.hides for rules in every)
    sends_home = any(rules.foundations and not rules.home_rule.whole for rules in every)
    made: dict[str, Any] = {
        "deal": variants.deal,
        "start": variants.start,
        "tidy": variants.tidy,
        "picture": variants.picture,
        "table": "parlour.patience.table:PatienceTable",
        "best": "low",
        "unit": ("card", "cards"),
        "options": (*options, _HOME) if sends_home else tuple(options),
        "solver": "parlour.patience.solver:solve",
        "is_dead": chores.is_dead,
        "explain_hint": explain_hint,
        "stages": _stages,
        "follow_up": _follow_up if sends_home else None,
        "narrow": _NARROW if max(map(_cards_across, every)) <= _NARROW_CARDS else None,
    }
    if hides:
        made["mask"] = Position.masked
        made["open_solver"] = made["solver"]
        made["solver"] = "parlour.patience.bot:advise"
    return Game(id=id, title=title, help=help, **(made | fields))


class _Variants:
    """One declaration under each of its settings."""

    def __init__(
        self,
        piles: Piles | Callable[[Settings], Piles],
        options: Sequence[Option],
        decks: int,
        pack: Pack | None,
    ) -> None:
        self._piles, self._decks = piles, decks
        self._pack = pack or (lambda shuffled, settings: shuffled)
        self._defaults = {option.key: option.default for option in options}
        self._options = [option for option in options if not option.preference]
        self._full = [rank + suit for suit in cards.SUITS for rank in cards.RANKS] * decks
        self._made: dict[tuple[object, ...], Rules] = {}

    def samples(self) -> Iterator[Settings]:
        """The defaults, and each choice of each option."""
        yield self._defaults
        for option in self._options:
            for choice in option.choices:
                value = (choice,) if isinstance(option.default, tuple) else choice
                yield {**self._defaults, option.key: value}

    def rules(self, settings: Settings) -> Rules:
        key = tuple(settings[option.key] for option in self._options)
        if key not in self._made:
            piles = self._piles(settings) if callable(self._piles) else self._piles
            self._made[key] = Rules(list(piles), self._pack(self._full, settings))
        return self._made[key]

    def deal(self, number: int, settings: Settings) -> str:
        return " ".join(self._pack(cards.deck(number, decks=self._decks), settings))

    def start(self, layout: str, settings: Settings) -> Position:
        rules, typed = self.rules(settings), self._read(layout)
        if tuple(sorted(typed)) != rules.pack:
            typed = list(self._pack(typed, settings))
            check_pack(typed, [rules.pack])
        return Position.opening(rules, typed)

    def tidy(self, layout: str) -> str:
        typed = self._read(layout)
        check_pack(typed, [*(rules.pack for rules in self._made.values()), self._full])
        return " ".join(typed)

    def picture(self, canvas: Canvas) -> None:
        from parlour.patience.picture import draw

        draw(canvas, self.start(self.deal(1, self._defaults), self._defaults).masked())

    def _read(self, layout: str) -> list[str]:
        if not layout.strip():
            raise Refused("The layout is empty. It is the whole pack, in dealing order.")
        return cards.parse(layout, decks=len(self._full))


def _follow_up(position: Position, settings: Settings) -> list[str]:
    wish = settings.get(_HOME.key, _HOME.default)
    if wish == "off" or position.took_back:
        return []
    line = chores.safe_moves(position) if wish == "safe" else []
    return position.spell_line(line + chores.finish(reduce(Position.after, line, position)))


def _stages(position: Position, move: str) -> list[Position]:
    return position.stages(position.read(move))[:-1]


def _cards_across(rules: Rules) -> int:
    spread = [rules.piles[index].x // 2 + 1 for index in rules.spread]
    return max([len(rules.columns), *spread])
