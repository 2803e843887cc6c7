"""Each parser gives a result or a clear refusal. PARLOUR_FUZZ sets how many inputs each gets."""

import os
import random
import shutil
from pathlib import Path

import pytest

from parlour.api import Refused
from parlour.core import reading, record
from parlour.core.deals import read_code
from parlour.core.session import Session
from parlour.store.paths import Home
from parlour.store.profile import Profile
from tests.support import new_session, player

INPUTS = int(os.environ.get("PARLOUR_FUZZ", "1500"))
SAMPLES = Path(__file__).parents[1] / "fixtures/format-1"
PIECES = [
    *"\"'[]{}=,.#:>@%\\\n\r\t -+_0♠╬李²٣\x00\x1b\ufeff\ufe0f\u202e\udc80",
    *(
        "nan",
        "inf",
        "true",
        "[]",
        "{}",
        "[[1]]",
        '""',
        "-1",
        "1e999",
        "9" * 5000,
        "0x" + "f" * 5000,
    ),
    *("1979-05-27", "07:32:00", "10", "deal", "%ff", "\\u0000", "{a = 1}", "[{}]", "0.5", "2"),
]


def mutants(seeds):
    draw = random.Random(0)
    for _ in range(INPUTS):
        text = draw.choice(seeds)
        for _ in range(draw.choice((1, 1, 1, 2, 4))):
            at, how = draw.randint(0, len(text)), draw.randrange(5)
            end = at + draw.choice((0, 1, 1, 3, 20))
            if how < 2 and (value := text.find("= ", at) + 2) > 1:
                at, end = value, (text + "\n").find("\n", value)
            other = draw.choice(seeds)[draw.randrange(len(text) + 1) :][: draw.randrange(30)]
            text = text[:at] + (draw.choice(PIECES) if how < 3 else other * (how - 3)) + text[end:]
        yield text


def fuzz(parse, seeds):
    outcomes = set()
    for text in mutants(seeds):
        try:
            parse(text)
            outcomes.add("result")
        except Refused as error:
            assert str(error).isprintable() and 10 < len(str(error)) < 1000, (text, error)
            outcomes.add("refusal")
        except Exception as error:
            error.add_note(f"The input was {text!a}")
            raise
    assert outcomes == {"result", "refusal"}


def samples(pattern):
    return [path.read_text("utf-8") for path in sorted(SAMPLES.glob(pattern))]


def as_bytes(text):
    return text.encode(errors="surrogateescape")


@pytest.mark.parametrize("name", ["accordion", "satori"])
def test_layouts(registry, name):
    game = registry.game(name)
    layout = new_session(game).layout
    fuzz(lambda text: new_session(game, text), [layout, layout[:8], layout.lower()[:20]])


@pytest.mark.parametrize("name", ["accordion", "satori"])
def test_moves(registry, name):
    session = new_session(registry.game(name))
    fuzz(session.state.play, [*session.legal, "undeal"])


def test_records(registry):
    def replay(text):
        found = record.parse(reading.decode(as_bytes(text)))
        session = Session.replay(registry.game(found.game), found)
        assert record.parse(record.dump(session.record())).moves == session.moves

    fuzz(replay, samples("saves/**/*.toml") * 8 + samples("history/**/*.toml"))


def test_share_codes(registry):
    seeds = ["accordion:24:left=1,3:suit=colour", "satori.1:5:mode=expert", "accordion:@AS+2S"]
    fuzz(lambda text: Session(read_code(text, registry)), seeds)


def test_profiles(registry, home):
    (home / "profiles").mkdir(parents=True)

    def read(text):
        (home / "profiles/x.toml").write_bytes(as_bytes(text))
        profile = Profile(Home.default(), "x", lambda notice: None)
        for game in registry.games:
            assert profile.settings(game).keys() == {option.key for option in game.options}
            profile.variants(game)
        if profile.mistakes:
            raise Refused(profile.mistakes[0])

    fuzz(read, samples("profiles/*.toml"))


def test_scores(registry, home):
    shutil.copytree(SAMPLES, home)
    scores = player(registry=registry).scores
    whole = scores.tables()

    def read(text):
        (home / "scores.toml").write_bytes(as_bytes(text))
        scores._read()
        assert scores.tables() == whole

    fuzz(read, samples("scores.toml"))


def test_results_in_the_history(registry, home):
    (home / "history").mkdir(parents=True)
    history = player(registry=registry).history

    def read(text):
        (path := home / "history/x.toml").write_bytes(as_bytes(text))
        assert history.result(path).rank

    fuzz(read, samples("history/**/*.toml"))
