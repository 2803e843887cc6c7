"""The screen where a scored game is played."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode

from parlour.api import Game, Settings
from parlour.core import words
from parlour.play import challenge, dealing
from parlour.play.controller import GameController
from parlour.play.events import Changed
from parlour.ui.keymap import bindings, clashes, keys_for
from parlour.ui.screens import play_keys
from parlour.ui.screens.ending import Ending
from parlour.ui.screens.going_back import GoingBack
from parlour.ui.screens.menus import MenuScreen
from parlour.ui.screens.next_deal import NextDeal
from parlour.ui.screens.play_header import PlayHeader
from parlour.ui.screens.solver_questions import SolverQuestions
from parlour.ui.screens.table import TableScreen
from parlour.ui.widgets.bars import Items


class PlayScreen(TableScreen, MenuScreen):
    BINDINGS = play_keys.BINDINGS

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._ending = Ending(self)
        self.hooks.ask_end = self._ending.ask
        self._questions, self._next = SolverQuestions(self), NextDeal(self)
        self._header, self._back = PlayHeader(self), GoingBack(self)
        self._lacks = play_keys.lacks(controller.game)
        self._dead = controller.session.is_dead
        self._opened = self._left = False

    def on_screen_resume(self) -> None:
        if self._left or not self.is_active:
            return
        self._header.hold_clock("covered", False)
        if self._opened:
            self.controller.catch_up()
        else:
            self._opened = True
            self._open()

    def on_screen_suspend(self) -> None:
        self._header.hold_clock("covered", not self.is_active)

    def on_resize(self) -> None:
        self._header.hold_clock("too small", self.too_small)

    def set_away(self, away: bool) -> None:
        self._header.hold_clock("away", away)

    def refocused(self) -> None:
        if self._opened and not self._left:
            self.controller.catch_up()

    def capture(self, event: events.Event) -> bool:
        """Not every terminal says when it has the focus, so any press catches up too.

        If that changes the position, the press was aimed at one that has gone, unless it leaves.
        """
        if super().capture(event):
            return True
        if self._left or not isinstance(event, events.Key | events.MouseDown):
            return False
        return self._opened and self.controller.catch_up() and not self._leaves(event)

    def closing(self) -> None:
        if not self._left:
            self._left = True
            self._questions.stop()
            if self.live and self.session.begun and dealing.wants_par(self.session):
                self.context.advisor.drop_par(self.session.deal)
            if not self.broken:
                self.controller.close()

    def redraw(self) -> None:
        super().redraw()
        self._header.keep_time()
        self._questions.keep_watch()

    def changed(self, change: Changed) -> None:
        self._dead = self.session.is_dead
        self._questions.stop()
        self._ending.cancel_result()
        super().changed(change)
        self._questions.keep_watch()
        self._header.keep_time()
        self._say_if_dead()
        if dealing.wants_par(self.session):
            self.context.advisor.start_par(self.session.deal)

    def finished(self) -> None:
        self._ending.announce()

    def chosen_rules(self) -> tuple[Game[Any], Settings]:
        return self.session.game, self.session.settings

    def key_owners(self) -> Sequence[DOMNode]:
        return [self.table, self]

    def heading(self) -> tuple[Items, Items]:
        return self._header.deal(), self._header.state(self._questions.badge())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """False for what the game lacks, and None for what cannot be done just now."""
        session = self.session
        if action in self._lacks:
            return False
        if action == "end":
            return session.game.can_end or self._dead or not self.live
        ready = {
            "undo": self.controller.can_undo,
            "redo": session.can_redo,
            "redo_all": session.can_redo,
            "back": session.status != "won",
            **dict.fromkeys(("hint", "verdict", "solution"), self.live),
        }
        return ready.get(action, True) or None

    def button_label(self, binding: Binding) -> str | None:
        if binding.action == "verdict" and (self._dead or not self.live):
            return None
        if binding.action == "rules" and not self.roomy:
            return None
        if self.live:
            return super().button_label(binding)
        once_over = {"redo": None, "hint": None, "end": "Result", "analyse": "Analyse"}
        return once_over.get(binding.action, super().button_label(binding))

    def unbound(self, key: str) -> None:
        lacks = {**self._lacks, "end": f"{self.session.game.title} cannot be ended early."}
        for binding in bindings(self):
            if key in keys_for(self, binding) and self.check_action(binding.action, ()) is False:
                self.say(lacks[binding.action])

    def action_undo(self) -> None:
        self._back.undo()

    def action_redo(self) -> None:
        self.try_to(self.controller.redo)

    def action_redo_all(self) -> None:
        self.controller.seek(len(self.session.steps))

    def action_restart(self) -> None:
        if self.session.status in ("won", "finished"):
            self._next.same_again()
        else:
            self._back.restart()

    def action_bookmark(self) -> None:
        self._back.set_bookmark()

    def action_to_bookmark(self) -> None:
        self._back.go_to_bookmark()

    def action_hint(self) -> None:
        if self.hint:
            self.table.play(self.hint)
        elif self._dead:
            self._say_if_dead()
        else:
            self._questions.hint()

    def action_verdict(self) -> None:
        self._questions.verdict()

    def action_back(self) -> None:
        self._questions.go_back()

    def action_solution(self) -> None:
        self._questions.solution()

    def action_analyse(self) -> None:
        def analyse() -> None:
            self.controller.take_help()
            self.go.push("analysis", self.session, self.controller)

        self.go.with_help(self.session, "Analyse", analyse, at_table=self.controller)

    def action_end(self) -> None:
        if self.live:
            self._ending.ask()
        else:
            self._ending.show_result()

    def action_new(self) -> None:
        self._next.at_random()

    def action_pick_deal(self) -> None:
        self._next.pick()

    def action_rules(self) -> None:
        self._next.change_rules()

    def action_share(self) -> None:
        from parlour.play.share import share_line
        from parlour.ui.dialogs.share import ShareDialog

        if self.live:
            self.say(self.context.copy_text(share_line(self.player, self.session)))
        else:
            self.app.push_screen(ShareDialog(self.session, self.controller.result))

    def action_lesson(self) -> None:
        if self.live:
            self.say("")
        self.go.lesson(self.session.game, self.controller)

    def action_pause(self) -> None:
        from parlour.ui.dialogs.pause import Pause

        self.app.push_screen(Pause())

    def action_boss(self) -> None:
        from parlour.ui.dialogs.pause import Pause

        self.app.push_screen(Pause(disguised=True))

    def action_lobby(self) -> None:
        self._leave(self.go.lobby)

    def action_leave(self) -> None:
        self._leave(self.go.leave)

    def _leaves(self, event: events.Key | events.MouseDown) -> bool:
        if isinstance(event, events.MouseDown):
            return event.y >= self.buttons.region.y and self.buttons.spot_at(event.x) == "leave"
        active = self.active_bindings.get(event.key)
        return active is not None and active.binding.id in ("leave", "lobby")

    def _open(self) -> None:
        controller, game = self.controller, self.session.game
        remarks = list(filter(None, [*controller.remarks, challenge.announcement(self.session)]))
        if self.session.begun and self.live:
            self.say(f"Continuing after {words.count(self.session.cursor, 'move')}.")
        elif not self.session.begun and not remarks and dealing.offer_lesson(self.player, game):
            press = self.press_key("lesson")
            self.say(f"New to {game.title}? {press} for a one-minute lesson.", "bold accent")
        if remarks:
            self.say(" ".join(remarks), "accent")
        self._say_if_dead()
        controller.open()
        self._header.keep_time()
        self._questions.keep_watch()
        for clash in clashes(self, self.key_owners()):
            self.player.notices.tell(clash)

    def _say_if_dead(self) -> None:
        if self._dead:
            undo, end = self.press_key("undo"), self.key("end")
            self.say(f"No useful move is left. {undo} to go back, or {end} to finish.", "accent")

    def _leave(self, then: Callable[[], object]) -> None:
        self.controller.retry_saving()
        if self.controller.is_losing_moves:
            text = "This game could not be saved, so its last moves will be lost."
            self.go.push("question", "Leave?", text, {"Leave": then})
        else:
            then()
