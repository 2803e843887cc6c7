"""The screen where a game is played."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from textual.binding import Binding
from textual.timer import Timer

from parlour.api import Refused, Settings
from parlour.core import words
from parlour.core.deals import Deal
from parlour.core.session import Session
from parlour.core.settings import variant_name
from parlour.ui.screens.hints import HintController
from parlour.ui.screens.table import Items, TableScreen
from parlour.ui.widgets.bars import bindings, clashes, keys_for, shortcut

_LACKS = {
    **dict.fromkeys(("verdict", "back"), "has no verdict on whether a game can be won"),
    "solution": "has no solution to show",
    "end": "cannot be ended early",
    "rules": "has no rules to change",
    "lesson": "has no lesson",
}


class PlayScreen(TableScreen):
    BINDINGS = [
        shortcut("u,ctrl+z", "undo", "Undo", "Undo", show=True),
        shortcut("r,ctrl+y", "redo", "Redo", "Redo", show=True),
        shortcut("ctrl+r", "redo_all", "Redo all", "Redo every undone move"),
        shortcut("h", "hint", "Hint", "Hint; again to play it", show=True),
        shortcut("w", "verdict", "Can win?", "Can this still be won?", show=True),
        shortcut("b", "back", "Back", "Take me back to where it could be won"),
        shortcut("v", "solution", "Show me", "Show me the solution"),
        shortcut("e", "end", "End", "End the game, and keep its score", show=True),
        shortcut("n", "new", "New", "New deal", show=True),
        shortcut("R", "restart", "Restart", "Restart this deal"),
        shortcut("g", "pick_deal", "Deal", "Go to a deal: number, layout or code"),
        shortcut("c", "rules", "Rules", "Change rules", show=True),
        shortcut("y", "share", "Share", "Copy a share code"),
        shortcut("s", "scores", "Scores", "High scores"),
        shortcut("i", "statistics", "Statistics", "Statistics and past games"),
        shortcut("o", "options", "Options", "Options: theme, display and keys"),
        shortcut("T", "theme", "Theme", "Next theme"),
        shortcut("t", "lesson", "Learn", "Learn with a guided game"),
        shortcut("p", "pause", "Pause", "Pause, and hide the table"),
        shortcut("exclamation_mark", "boss", "Hide", "Hide behind a blank prompt"),
        shortcut("ctrl+l", "lobby", "Lobby", "Go to the lobby"),
        shortcut("question_mark,f1", "help", "Help", "Help: rules, advice and keys", show=True),
        Binding("ctrl+p", "app.command_palette", "More", id="palette"),
        shortcut("q", "leave", "Leave", "Leave; the game is saved", show=True),
    ]

    def __init__(self, session: Session[Any]) -> None:
        super().__init__(session)
        self.table._parlour_ask_end = self.action_end
        self.counsel = HintController(self)
        self._next_rules = session.settings
        self._tick: Timer | None = None
        self._opened = self._left = False

    def on_screen_resume(self) -> None:
        if self._left or not self.is_active:
            return
        self.session.pause(False)
        self._keep_time()
        if not self._opened:
            self._opened = True
            self._open()

    def on_screen_suspend(self) -> None:
        self.session.pause(not self.is_active)

    def closing(self) -> None:
        if not self._left:
            self._left = True
            self.counsel.stop()
            self.session.clock.run(False)
            if not self.broken and self.live and not self.session.abandoned:
                self.player.save(self.session)

    def redraw(self) -> None:
        super().redraw()
        self._keep_time()
        self.counsel.keep_watch()

    def heading(self) -> tuple[Items, Items]:
        session, game = self.session, self.session.game
        deal = "Daily" if session.extra.get("daily") else f"#{session.number or ''}"
        left = [(deal if session.number else "Typed deal", "text")]
        if game.options:
            own = self.player.profile.variants(game)
            left.append((variant_name(game, session.settings, own), "muted"))
        right = [("assisted", "italic muted")] * session.assisted + self.counsel.badge()
        right.append((words.scored(game, session.score), "bold text"))
        right.append((words.count(len(session.moves), "move"), "muted"))
        if self.player.profile.prefs.clock:
            right.append((words.clock(session.clock.seconds), "text"))
        return left, right

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game, session = self.session.game, self.session
        offered = {
            "verdict": self.counsel.can_judge,
            "back": self.counsel.can_judge,
            "solution": bool(game.solver) and not game.mask,
            "end": game.can_end,
            "rules": bool(game.options),
            "lesson": bool(game.lesson),
        }
        ready = {"undo": session.can_undo, "redo": session.can_redo, "redo_all": session.can_redo}
        ready |= dict.fromkeys(("hint", "verdict", "solution", "end"), self.live)
        return offered.get(action, True) and (ready.get(action, True) or None)

    def unbound(self, key: str) -> None:
        for binding in bindings(self):
            if key in keys_for(self, binding) and self.check_action(binding.action, ()) is False:
                self.say(f"{self.session.game.title} {_LACKS[binding.action]}.")

    def submit(self, moves: Sequence[str]) -> bool:
        return self.change(lambda: self.session.play(moves), moves)

    def change(self, act: Callable[[], object], moves: Sequence[str] = ()) -> bool:
        """Does something to the game; then saves it, and only then shows it."""
        before = self.session.state
        try:
            act()
        except Refused as error:
            self.say(str(error), "bad")
            return False
        self.hint, self._message = None, ("", "text")
        self.counsel.stop()
        self.player.save(self.session)
        if not self.live:
            self._conclude()
        self.counsel.keep_watch()
        self.show(before, moves)
        self._keep_time()
        self.shell.tell_notices()
        return True

    def mark_assisted(self) -> None:
        if not self.session.assisted:
            self.session.assisted = True
            if self.session.status in ("playing", "stuck"):
                self.player.save(self.session)
            self.header.redraw()

    def action_undo(self) -> None:
        was = self.session.assisted
        if self.change(self.session.undo) and self.session.assisted > was:
            self.say("In this game, undo marks the result as assisted.")

    def action_redo(self) -> None:
        step = self.session.steps[self.session.cursor : self.session.cursor + 1]
        self.change(self.session.redo, step[0] if step else ())

    def action_redo_all(self) -> None:
        self.change(lambda: self.session.seek(len(self.session.steps)))

    def action_restart(self) -> None:
        if self.session.status in ("won", "finished"):
            self.shell.start(self.session.deal)
        elif self.session.cursor and self.change(lambda: self.session.seek(0)):
            self.say("Back at the start. Redo replays your moves.")

    def action_hint(self) -> None:
        if self.hint:
            self.table.play(self.hint)
        else:
            self.counsel.hint()

    def action_verdict(self) -> None:
        self.counsel.verdict()

    def action_back(self) -> None:
        self.counsel.go_back()

    def action_solution(self) -> None:
        self.counsel.show_solution()

    def action_end(self) -> None:
        from parlour.ui.dialogs.ending import EndQuestion

        if self.check_action("end", ()) and self.is_active:
            self.app.push_screen(EndQuestion(self.session, lambda: self.change(self.session.end)))

    def action_new(self) -> None:
        self.confirm_new_deal(lambda: self.shell.new_game(self.session.game, self._next_rules))

    def action_pick_deal(self) -> None:
        from parlour.ui.dialogs.deal import DealDialog

        def chosen(deal: Deal) -> None:
            if deal == self.session.deal and self.session.extra.get("daily") and self.live:
                self.say("This is the deal of the day.")
            else:
                self.confirm_new_deal(lambda: self.shell.start_or_resume(deal))

        self.app.push_screen(DealDialog(self.session.game, self._next_rules, chosen))

    def action_rules(self) -> None:
        from parlour.ui.dialogs.rules import RulesDialog

        self.app.push_screen(RulesDialog(self.session.game, self.session.settings, self._reruled))

    def action_share(self) -> None:
        from parlour.ui.share import share_line

        line = share_line(self.player, self.session)
        self.app.copy_to_clipboard(line)
        self.say(f"Copied: {line}")

    def action_scores(self) -> None:
        from parlour.ui.dialogs.scores import ScoresPage

        self.app.push_screen(ScoresPage(self.session.game, self.session.settings))

    def action_statistics(self) -> None:
        from parlour.ui.dialogs.statistics import StatisticsPage

        self.app.push_screen(StatisticsPage(self.session.game, self.session.settings))

    def action_options(self) -> None:
        from parlour.ui.dialogs.options import OptionsDialog

        self.app.push_screen(OptionsDialog([self.table, self]))

    def action_theme(self) -> None:
        self.shell.next_theme()

    def action_lesson(self) -> None:
        if self.live:
            self.say("")
        self.shell.teach(self.session.game, self.session)

    def action_pause(self) -> None:
        from parlour.ui.screens.pause import Pause

        self.app.push_screen(Pause())

    def action_boss(self) -> None:
        from parlour.ui.screens.pause import Pause

        self.app.push_screen(Pause(disguised=True))

    def action_lobby(self) -> None:
        self.shell.open_lobby()

    def action_leave(self) -> None:
        self.shell.leave()

    def confirm_new_deal(self, then: Callable[[], object]) -> None:
        """Settles what becomes of this game before another is dealt."""
        from parlour.ui.dialogs.base import Question

        def give_up() -> None:
            self.player.give_up(self.session)
            then()

        if self.session.status == "stuck":
            give_up()
        elif self.live and self.session.begun:
            text = "This game is not over. Keep it to continue later, or give it up?"
            choices = {"Keep for later": then, "Give up": give_up}
            self.app.push_screen(Question("New deal", text, choices))
        else:
            then()

    def _open(self) -> None:
        game, offer = self.session.game, f"offered {self.session.game.id}"
        if not self.live:
            self._conclude()
        elif self.session.begun:
            self.say(f"Continuing after {words.count(len(self.session.moves), 'move')}.")
        elif self.session.assisted and game.mask:
            self.say("You have seen this deal's order before, so the game counts as assisted.")
        elif game.lesson and not self.player.has_note(offer):
            self.player.note(offer)
            key = self.key("lesson")
            self.say(f"New to {game.title}? Press {key} for a one-minute lesson.", "bold accent")
        self.counsel.keep_watch()
        for clash in clashes(self, [self.table, self]):
            self.player.tell(clash)

    def _conclude(self) -> None:
        from parlour.ui.dialogs.game_over import GameOverDialog

        self._message = f"The game is over. {self.key('new')} deals another.", "text"
        self.app.push_screen(GameOverDialog(self, self.player.finish(self.session)))

    def _reruled(self, settings: Settings) -> None:
        from parlour.ui.dialogs.base import Question

        game, old = self.session.game, self.session
        self.player.profile.set_settings(game, settings)
        self._next_rules = settings

        def restart() -> None:
            session = self.player.begin(replace(old.deal, settings=settings))
            session.assisted |= old.assisted
            self.shell.open_table(session)

        if settings == old.settings:
            self.header.redraw()
        elif old.begun and self.live:
            text = "Restart this deal under the new rules? The game so far is kept for later."
            choices = {
                "Restart": lambda: self.shell.attempt(restart),
                "Play on": lambda: self.say("The new rules begin with your next deal."),
            }
            self.app.push_screen(Question("New rules", text, choices, cancel=None))
        else:
            self.shell.attempt(restart)

    def _keep_time(self) -> None:
        """Wakes once a second while the clock shows and runs, and otherwise never."""
        clock = self.session.clock
        if self._tick is None and clock.running and self.player.profile.prefs.clock:
            self._tick = self.set_timer(1.01 - clock.seconds % 1, self._ticked)

    def _ticked(self) -> None:
        self._tick = None
        self.header.redraw()
        self._keep_time()
