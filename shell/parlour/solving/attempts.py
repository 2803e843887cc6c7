"""Judges a move that a player offers in place of the best one known."""

from collections.abc import Sequence
from typing import Any

from parlour.api import Game
from parlour.core.session import Session
from parlour.solving import wording
from parlour.solving.advice import Judgement
from parlour.solving.lines import LineFinder
from parlour.solving.messages import Weigh
from parlour.solving.scheduler import Scheduler
from parlour.solving.search import reversal
from parlour.solving.views import with_cards_known

_NOISE = 0.01


def tolerance(best: float, *, exact: bool) -> float:
    """A move that falls short of `best` by no more than this is as good. Estimates are rough."""
    return 0 if exact else max(abs(best) * _NOISE, 0.5)


def shortfall(game: Game[Any], score: float, goal: float) -> float:
    """How much worse `score` is than `goal`. Negative if it is better."""
    return goal - score if game.best == "high" else score - goal


async def judge_by_search(
    finder: LineFinder,
    before: Session[Any],
    tried: Session[Any],
    better: Sequence[str],
    seconds: float,
) -> Judgement:
    """`tried` is `before` and one more step. It is good if it can end as well as `better` does."""
    game, step = before.game, tried.steps[-1]
    best = await finder.learn(with_cards_known(before), better)
    line, goal = best.line()
    node = await finder.find(with_cards_known(tried), seconds, False)
    follows, end = node.line()
    if end.merit >= goal.merit or node.verdict == "winnable":
        neutral = reversal(game, before.state, tried.state) is not None
        text = wording.good_attempt(game, end.score, won=end.merit[0], neutral=neutral)
        return Judgement(good=True, proved=True, score=end.score, line=follows, text=text)
    exact = node.exact or tried.status != "playing"
    lets_win_go = goal.merit[0]
    proved = node.lost if lets_win_go else exact
    outcome = wording.bad_attempt(
        game, end.score, goal.score, lets_win_go=lets_win_go, proved=proved, exact=exact
    )
    text = wording.with_reason(outcome, wording.games_reason(before, step[0], line))
    return Judgement(good=False, proved=proved, score=end.score, line=follows, text=text)


async def judge_by_weighing(
    scheduler: Scheduler,
    before: Session[Any],
    tried: Session[Any],
    better: Sequence[str],
    goal: int | None,
    seconds: float,
) -> Judgement:
    """The move is good if it is expected to reach `goal`, or to do as well as `better`."""
    game, move = before.game, tried.steps[-1][0]
    question = Weigh(seconds=seconds, moves=list(dict.fromkeys([move, *better[:1]])))
    reply = (await scheduler.ask(before, question)).reply
    expected = reply.expected if reply else {}
    exact = reply is not None and reply.exact
    is_best = move in better[:1]
    target = goal if goal is not None else expected.get(better[0]) if better else None
    if move not in expected or target is None:
        text = wording.BEST_MOVE if is_best else wording.NOT_WEIGHED
        return Judgement(good=is_best, proved=False, score=None, text=text)
    score = round(expected[move])
    if is_best or shortfall(game, expected[move], target) <= tolerance(target, exact=exact):
        text = wording.good_estimate(game, score, exact=exact)
        return Judgement(good=True, proved=exact, score=score, text=text)
    outcome = wording.bad_estimate(game, score, round(target), exact=exact)
    text = wording.with_reason(outcome, wording.games_reason(before, move, better))
    return Judgement(good=False, proved=exact, score=score, text=text)
