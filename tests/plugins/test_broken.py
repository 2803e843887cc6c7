"""A broken plugin costs the player nothing."""

import json
import sys

import pytest

from parlour.core.registry import Registry
from tests.plugins.support import BUNDLED, ROOT, install
from tests.support import parlour, records
from tests.ui.support import running

SOUND = (ROOT / "tests/fixtures/plugins/countdown.py").read_text("utf-8")


def variant(name, more=""):
    return SOUND.replace('id="countdown"', f'id="{name}"') + more


BROKEN = {
    "syntax": ("def (", "SyntaxError"),
    "raises": ("raise RuntimeError('[red]\\x1b[2Jno')", "RuntimeError: [red]\\x1b[2Jno"),
    "imports": ("\nimport numpyy", "broken_imports.py, line 2)"),
    "exits": ("print('noise'); raise SystemExit(3)", "SystemExit: 3"),
    "hookless": ("", "has no function parlour_games()"),
    "nonsense": (variant("nonsense", "GAME = 7"), "not int"),
    "misnamed": (SOUND, "must give a game with that id"),
    "options": (variant("options").replace("default=(1, 2)", "default=9"), "cannot be 9"),
    "satori": (variant("satori"), "claims an id that parlour already has"),
}


async def test_each_is_listed_with_its_reason_and_the_rest_work(site, monkeypatch):
    for name, (source, _) in BROKEN.items():
        install(site, name, f"broken_{name}", source)
    listed = json.loads(parlour("games", "--json").stdout)
    assert [each["id"] for each in listed if not each["error"]] == BUNDLED
    errors = {each["id"]: each["error"] for each in listed[len(BUNDLED) :]}
    assert {name: says in errors[name] for name, (_, says) in BROKEN.items()} == dict.fromkeys(
        BROKEN, True
    )
    assert (parlour("check", "exits").returncode, parlour("play", "exits").returncode) == (1, 2)
    async with running() as ui:
        for _ in listed:
            if "raises (broken)" not in ui.text:
                await ui.press("right")
        await ui.click("raises (broken)")
        await ui.expect("RuntimeError: [red]")
        for _ in listed:
            if "Satori" not in ui.text:
                await ui.press("left")
        await ui.click("Satori")
        await ui.press("enter")
        await ui.expect("Largest group")
    monkeypatch.setenv("PARLOUR_NO_PLUGINS", "1")
    assert Registry().ids == BUNDLED


@pytest.mark.parametrize(
    ("name", "part"),
    [("inrules", "Count.play"), ("indraw", "Drawn.draw"), ("inexit", "Drawn.choose")],
)
async def test_a_failure_in_play_leaves_the_game_saved(site, home, name, part):
    trap = f"""
def trap(self, arg, sound={part}):
    if (self if isinstance(self, Count) else self.frame.state).left < 11:
        raise {"SystemExit" if name == "inexit" else "OSError"}("boom")
    return sound(self, arg)
{part} = trap
"""
    install(site, name, f"trap_{name}", variant(name, trap))
    async with running() as ui:
        await ui.press(*f"g{name}:1", "enter", "enter")
        await ui.press("enter")
        await ui.expect(f"Your game is saved. The {name} plugin failed")
        assert type(ui.app.screen).__name__ == "Lobby"
        assert any(str(home / "logs") in each.message for each in ui.app._notifications)
    assert records(home / "saves")[0]["moves"] == ["1"]
    assert "boom" in (home / "logs/faults.log").read_text()


@pytest.mark.parametrize("solver", ["None", "'tests.solving.solvers:silent'"])
async def test_with_no_answer_a_hint_is_a_move_to_a_new_position(site, solver):
    dither = f"""
Count.legal = lambda self, legal=Count.legal: ["0", *legal(self)] if self.left else []
Count.play = lambda self, move, play=Count.play: self if move == "0" else play(self, move)
GAME = replace(GAME, solver={solver}, table=__name__ + ":Plain")
import sys; sys.path.append({str(ROOT)!r})
"""
    install(site, "dither", f"dither{len(solver)}", variant("dither", dither))
    async with running() as ui:
        await ui.press(*"gdither:1", "enter", "h")
        await ui.expect("Hint: 1 (legal, but not weighed)")


async def test_the_lobby_holds_50_games_and_loads_no_table(site):
    for number in range(50):
        source = variant(f"g{number:02}").replace("Countdown", f"Game {number}")
        install(
            site, f"g{number:02}", f"many{number}", source.replace("{__name__}:Drawn", "late:T")
        )
    (site / "late.py").write_text("from many0 import Plain as T")
    async with running() as ui:
        await ui.press("up")
        await ui.expect("58 of 58 games")
        assert "late" not in sys.modules
        await ui.press("enter", "enter")
        await ui.expect("1 move")
        assert ui.session.game.id == "g49"
