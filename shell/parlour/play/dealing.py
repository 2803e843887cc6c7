"""Chooses the game that comes to a table: a new deal, a waiting one, a lesson or a replay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from parlour.api import Game, Refused, Settings
from parlour.core.bundled import is_classic, storage_key
from parlour.core.capabilities import capabilities
from parlour.core.deals import Deal, any_deal, daily, is_a_day
from parlour.core.session import Session
from parlour.core.settings import resolve, same_rules, with_preferences
from parlour.core.words import quote
from parlour.play import challenge, modes
from parlour.play.assistance import DealMemory
from parlour.play.controller import GameController
from parlour.play.keeper import Keeper
from parlour.store.player import Player
from parlour.store.saves import Saved, SaveFile

if TYPE_CHECKING:
    from parlour.solving.advisor import Advisor

SEARCH_SECONDS = 8.0
SPOILS = "You have a game of this deal waiting. After this, it counts as assisted."
COSTS_MEDAL = "This marks the game as assisted, and an assisted game earns no medal."
NO_WINNABLE_DEAL = "No deal was proved winnable in time, so this one is a random one."


def begin(player: Player, deal: Deal) -> GameController:
    """A new game. Nothing is written until its first move."""
    session: Session[Any] = Session(deal)
    challenge.accept(session, deal)
    return keep(player, session)


def keep(player: Player, session: Session[Any]) -> GameController:
    """Makes a scored game of a session that has no save yet."""
    return GameController(session, keeper=Keeper(player, session))


def play_on(player: Player, session: Session[Any]) -> GameController:
    """A new game that starts where `session` stands, such as at a mistake in a past game."""
    fresh: Session[Any] = Session(as_preferred(player, session.deal))
    fresh.follow(session.line)
    note_help(player, fresh)
    return keep(player, fresh)


def as_preferred(player: Player, deal: Deal) -> Deal:
    """Somebody else's deal, with this player's preferences."""
    mine = player.profile.settings(deal.game)
    return replace(deal, settings=with_preferences(deal.game, deal.settings, mine))


def resume(player: Player, saved: Saved) -> GameController:
    """The game as it now stands, which may be later than `saved`. If it cannot be continued, its
    file is left alone: another version of its game may read it.
    """
    file = player.saves.latest(saved.file)
    latest = player.saves.read(file) if file else None
    if latest is None:
        raise Refused("That game has been finished, or given up, in another window.")
    try:
        session = Session.replay(player.registry.game_of(latest.record), latest.record)
    except Refused as error:
        message = f"{latest.file.path} cannot be continued. {error}"
        raise Refused(player.notices.redact_paths(message)) from error
    keeper = Keeper(player, session, latest)
    if _has_twin(player, latest):
        session.renew_id()
    controller = GameController(session, keeper=keeper)
    controller.prefer(player.profile.settings(session.game))
    return controller


def resume_last(
    player: Player, game: Game[Any], rules: Settings | None = None
) -> GameController | None:
    """The game last played that can be continued; under these rules, if any are given."""
    for saved in waiting(player, game):
        if rules is None or is_under(game, saved, rules):
            try:
                return resume(player, saved)
            except Refused as error:
                player.notices.tell(str(error))
    return None


def start_or_resume(player: Player, deal: Deal) -> GameController:
    """Begins a deal. The deal of the day is continued, if it waits under the same rules."""
    saved = waiting_deal(player, deal) if deal.number == daily() else None
    if saved is None:
        return begin(player, deal)
    controller = resume(player, saved)
    challenge.accept(controller.session, deal)
    return controller


def waiting_files(player: Player) -> dict[str, list[SaveFile]]:
    """Each installed game's saves, the last played first. Hardly any is read."""
    registry = player.registry
    found: dict[str, list[SaveFile]] = defaultdict(list)
    for key, files in player.saves.by_game().items():
        name = key.partition(".")[0]
        try:
            game = registry.game(name)
        except Refused:
            _tell_of_missing(player, name)
            continue
        if key == storage_key(game):
            found[name] += files
        elif is_classic(game):
            found[name] += [file for file in files if _is_ours(player, file)]
        else:
            text = f"A saved game of Parlour's own {quote(name)} waits while a plugin has that id."
            player.notices.tell(text)
    for files in found.values():
        files.sort(key=lambda file: -file.played_ns)
    return {name: files for name, files in found.items() if files}


def waiting_counts(player: Player) -> dict[str, int]:
    """How many games wait under each id. It is quick however many there are."""
    ids = {storage_key(game): game.id for game in player.registry.games}
    counts = player.saves.counts()
    if counts.keys() <= ids.keys():
        return {ids[key]: count for key, count in counts.items()}
    return {name: len(files) for name, files in waiting_files(player).items()}


def waiting(player: Player, game: Game[Any]) -> Iterator[Saved]:
    """The games that can be continued, the last played first. Each is read in its turn."""
    for file in waiting_files(player).get(game.id, ()):
        if saved := player.saves.read(file):
            yield saved


def waiting_deal(player: Player, deal: Deal) -> Saved | None:
    """The waiting game of this numbered deal, under the same rules."""
    for saved in waiting(player, deal.game):
        same_deal = deal.number is not None and saved.record.deal == deal.number
        if same_deal and is_under(deal.game, saved, deal.settings):
            return saved
    return None


def is_under(game: Game[Any], saved: Saved, rules: Settings) -> bool:
    try:
        return same_rules(game, resolve(game, saved.record.settings), rules)
    except Refused:
        return False


def help_warning(
    player: Player, session: Session[Any], at_table: GameController | None = None
) -> str | None:
    """What to ask before help with a deal, if a medal or a waiting game is at stake.

    `at_table` is the controller of `session`, if the player is playing it.
    """
    warnings = []
    if at_table and _plays_for_a_medal(at_table):
        warnings.append(COSTS_MEDAL)
    if _help_would_spoil(player, session, but=session.id if at_table else None):
        warnings.append(SPOILS)
    return " ".join(warnings) or None


def _plays_for_a_medal(controller: GameController) -> bool:
    session = controller.session
    if not controller.is_unassisted or session.status != "playing":
        return False
    return is_a_day(session.number) and capabilities(session.game).has_solver


def _help_would_spoil(player: Player, session: Session[Any], *, but: str | None) -> bool:
    """An unassisted game of this deal waits, other than the one whose id is `but`."""
    if DealMemory(player.notes, session).has_had_help():
        return False
    for saved in waiting(player, session.game):
        found = saved.record
        same = found.layout == session.layout or (found.deal and found.deal == session.number)
        if same and not found.assisted and (but is None or found.id != but):
            return True
    return False


def wants_winnable(player: Player, game: Game[Any]) -> bool:
    return player.profile.prefs.winnable_only and capabilities(game).winnable_deals


def wants_par(session: Session[Any]) -> bool:
    """Par is worked out during such a game, so that it is ready at the end."""
    game = session.game
    return capabilities(game).has_solver and (not game.can_win or session.number == daily())


def random_deal(game: Game[Any], settings: Settings) -> Deal:
    return Deal(game, settings, any_deal())


async def winnable_deal(advisor: Advisor, game: Game[Any], settings: Settings) -> Deal | None:
    number = await advisor.winnable_deal(game, settings, SEARCH_SECONDS)
    return Deal(game, settings, number) if number else None


def lesson(player: Player, game: Game[Any]) -> GameController:
    if game.lesson is None:
        raise Refused(f"{game.title} has no lesson.")
    deal = Deal(game, resolve(game, game.lesson.settings), layout=game.lesson.layout)
    mode = modes.lesson(tuple(step.move for step in game.lesson.steps))
    controller = GameController(Session(deal), mode)
    player.notes.add(f"offered {storage_key(game)}")
    return controller


def offer_lesson(player: Player, game: Game[Any]) -> bool:
    """True once for each profile and game that has a lesson."""
    if game.lesson is None or player.notes.has(f"offered {storage_key(game)}"):
        return False
    player.notes.add(f"offered {storage_key(game)}")
    return True


def watching_is_help(session: Session[Any], *, own: bool) -> bool:
    """A player's own unassisted game shows them nothing new, unless it hides cards."""
    return not own or session.assisted or session.game.mask is not None


def note_help(player: Player, session: Session[Any]) -> None:
    """For help with a deal that is at no table, such as watching or analysing a past game."""
    DealMemory(player.notes, session).note_help()


def replay(session: Session[Any]) -> GameController:
    return GameController(session, modes.REPLAY)


def _is_ours(player: Player, file: SaveFile) -> bool:
    """Whether an unmarked save with a classic's id can be that classic's."""
    saved = player.saves.read(file)
    if saved is None:
        return False
    try:
        player.registry.game_of(saved.record)
    except Refused:
        _tell_of_missing(player, saved.record.game)
        return False
    return True


def _tell_of_missing(player: Player, name: str) -> None:
    player.notices.tell(f"A saved game waits for the plugin {quote(name)}, which is not here.")


def _has_twin(player: Player, saved: Saved) -> bool:
    """Release 1.0, or a tool that syncs folders, can leave two saves with one id. If they have
    been played differently, they are two games.
    """
    mine = saved.record
    for file in player.saves.files():
        if mine.id and mine.id in file.stem and file.path != saved.file.path:
            twin = player.saves.read(file)
            if twin and twin.record.id == mine.id and twin.record.moves != mine.moves:
                return True
    return False
