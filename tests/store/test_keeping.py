"""Saves, scores and statistics."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from parlour.core.clock import Clock
from parlour.core.deals import daily
from parlour.core.safe_toml import TooNew
from parlour.solving import search
from parlour.store.statistics import statistics
from tests.support import finished, new_session, parlour, player, records


def ended(satori, deal=1, tiles=1, seconds=1.0, assisted=False):
    session = new_session(satori, deal)
    for _ in range(tiles):
        session.play(session.legal[:1])
    session.end()
    session.clock, session.assisted = Clock(seconds), assisted
    return session


def won(accordion, deal=24):
    session = new_session(accordion, deal)
    return new_session(accordion, deal, search.solve(accordion, session.state, bool).moves)


def test_tables_rank_by_the_games_order_and_then_by_time(accordion, satori):
    me = player()
    games = [ended(satori, 1, 20, 9), ended(satori, 1, 1, 1), ended(satori, 1, 20, 5)]
    games += [finished(accordion), won(accordion), finished(accordion, left=[3, 1])]
    assert [me.finish(game).place for game in games] == [1, 2, 1, 1, 1, 1]
    assert [entry.seconds for entry in me.scores.tables("satori")[0]] == [5, 9, 1]
    assert [[entry.deal for entry in table] for table in me.scores.tables("accordion")] == [
        [24, 1],
        [1],
    ]


def test_an_assisted_game_never_pushes_an_unassisted_one_off(satori):
    me = player()
    assert me.finish(ended(satori, 99, 30, assisted=True)).place == 1
    for deal in range(1, 11):
        me.finish(ended(satori, deal))
    assert me.finish(ended(satori, 98, 40, assisted=True)).place is None
    assert [entry.assisted for entry in me.scores.tables()[0]] == [False] * 10


def test_a_game_counts_once_with_its_best_finish(accordion, home):
    me, line = player(), won(accordion).moves
    session = finished(accordion, 24)
    me.finish(session)
    session.seek(0)
    for move in line:
        session.play([move])
    me.finish(session)
    session.undo()
    me.save(session)
    session.redo()
    me.finish(session)
    session.undo()
    me.give_up(session)
    assert [each["result"]["status"] for each in records(home / "history")] == ["won"]
    assert ([entry.score for entry in me.scores.tables()[0]], me.saved()) == ([1], [])


def test_a_typed_layout_is_kept_but_not_ranked(accordion, home):
    me = player()
    assert me.finish(finished(accordion, "AS 2S")).place is None
    assert (len(records(home / "history")), me.scores.tables()) == (1, [])


def test_a_seen_satori_deal_is_assisted_for_that_profile_alone(satori):
    me, deal = player(), new_session(satori, 5).deal
    me.save(me.begin(deal))
    session = me.begin(deal)
    session.play(["A1"])
    me.save(session)
    assert not session.assisted
    assert (player().begin(deal).assisted, player("other").begin(deal).assisted) == (True, False)


def test_statistics_say_which_games_they_cover(accordion):
    me, win, loss = player(), won(accordion), finished(accordion)
    win.clock = Clock(100)
    for session in (loss, win):
        me.finish(session)
    me.give_up(new_session(accordion, 2))
    stats = statistics(me.history.results("default"))
    assert (stats.played, stats.wins, stats.best, stats.streak) == (2, 1, 1, 1)
    assert (stats.mean, stats.win_seconds) == ((1 + loss.score) / 2, 100)
    me.give_up(new_session(accordion, 2, ["deal"]))
    later = statistics(me.history.results("default"))
    assert (later.played, later.mean, later.streak, later.longest_streak) == (3, stats.mean, 0, 1)


def test_the_daily_streak(satori):
    me = player()
    for days in (4, 2, 1):
        session = ended(satori, daily(date.today() - timedelta(days)))
        session.extra["daily"] = True
        me.finish(session)
    assert me.history.streak("default", satori) == (2, False)


def test_two_windows_that_continue_one_save_both_keep_their_game(accordion):
    player().save(new_session(accordion, 1, ["deal"]))
    windows = [player(), player()]
    sessions = [window.resume(window.saved()[0]) for window in windows]
    for window, session, move in zip(windows, sessions, ("deal", "2D>JD"), strict=True):
        session.play([move])
        window.save(session)
    assert sorted(saved.record.moves[1] for saved in player().saved()) == ["2D>JD", "deal"]


@pytest.mark.parametrize(
    ("text", "says", "stays"),
    [
        ('format = 1\ngame = "klondike"\ndeal = 1', "waits for the plugin 'klondike'", True),
        ('format = 2\ngame = "accordion"', "Upgrade Parlour", True),
        ('format = 1\ngame = "accor', "damaged", False),
    ],
)
def test_a_save_that_cannot_be_continued_is_told_of_and_kept(home, text, says, stays):
    (home / "saves").mkdir(parents=True)
    (home / "saves/x.toml").write_text(text)
    me = player()
    assert me.saved() == []
    assert [says in notice for notice in me.take_notices()] == [True]
    (kept,) = (home / "saves").iterdir()
    assert (kept.read_text(), kept.name == "x.toml") == (text, stays)


@pytest.mark.parametrize("damage", [None, b"", b"\xff[[", b"format = 1\ntables = 3"])
def test_the_score_file_is_rebuilt_from_the_history(satori, home, damage):
    me, path = player(), home / "scores.toml"
    me.finish(ended(satori, 1, 9))
    whole = path.read_text()
    path.unlink() if damage is None else path.write_bytes(damage)
    assert len(me.scores.tables()[0]) == 1
    assert "rebuilt from the history" in me.take_notices()[0]
    assert path.read_text() == whole
    kept = [each.read_bytes() for each in home.glob("scores.toml.damaged-*")]
    assert kept == ([] if damage is None else [damage])


def test_a_rebuilt_score_is_proved_by_replay(satori, home):
    me, session = player(), ended(satori, 1, 9)
    me.finish(session)
    (path,) = (home / "history").rglob("*.toml")
    path.write_text(path.read_text().replace(f"score = {session.score}", "score = 465"))
    (home / "scores.toml").unlink()
    assert me.scores.tables()[0][0].score == session.score


def test_a_newer_score_file_is_left_alone_and_the_game_is_kept(satori, home):
    home.mkdir()
    (home / "scores.toml").write_text("format = 2\n")
    me = player()
    me.finish(ended(satori))
    with pytest.raises(TooNew):
        me.scores.tables()
    assert (home / "scores.toml").read_text() == "format = 2\n"
    assert len(records(home / "history")) == 1


def test_the_files_of_format_1_open_whole(home, accordion):
    from parlour.host.accounts import Accounts

    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", home)
    (_, mine) = json.loads(parlour("profiles", "--json").stdout)
    assert mine["games"]["accordion"]["left"] == [1, 3]
    assert (mine["name"], mine["theme"], mine["keys"]) == ("Ada", "light", {"undo": "z"})
    assert mine["variants"]["accordion"]["loose"]["rank"] == "near"
    me = player("Ada")
    session = me.resume(me.saved()[0])
    assert (session.steps, session.cursor) == ([("deal",) * 3, ("2D>JD",), ("deal",)], 2)
    assert (session.clock.seconds, me.has_note("offered accordion")) == (12.5, True)
    assert me.begin(new_session(me.registry.game("satori"), 7).deal).assisted
    assert Accounts(me.home).find("key-sample").name == "Ada"
    for rebuild in ([], ["--rebuild"]):
        done = parlour("scores", "--json", *rebuild)
        entries = [(e["game"], e["player"], e["score"]) for e in json.loads(done.stdout)]
        assert (entries, done.stderr) == ([("accordion", "Ada", 1), ("satori", "Ada", 288)], "")
