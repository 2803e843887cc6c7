"""Scripts and plugins written against release 1.0 keep working. The fixtures came from it."""

import json
import shutil
from pathlib import Path

import pytest

from parlour.core.registry import Registry
from tests.plugins.support import install
from tests.releases.support import RECORDS, arguments, printed
from tests.support import new_session, parlour
from tests.ui.support import running

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = json.loads((FIXTURES / "commands-1.0.json").read_text("utf-8"))


@pytest.fixture
def old_home(home, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES / "format-1", home)
    monkeypatch.chdir(tmp_path)
    for name, text in RECORDS.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def old_plugins(tmp_path, monkeypatch):
    site = tmp_path / "site"
    for name, module in (("countdown", "countdown"), ("klondike", "crowded")):
        install(site, name, module, (FIXTURES / f"plugins/{module}.py").read_text("utf-8"))
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))


def test_every_command_and_flag_is_still_there():
    assert set(RELEASED["arguments"]) - set(arguments()) == set()


@pytest.mark.parametrize("command", RELEASED["json"])
def test_json_keeps_its_keys_and_values(old_home, command):
    """A null in the fixture stands for a value that varies: a time, a path or a line of play."""
    released = RELEASED["json"][command]
    for then, now in zip(released, printed(command)[: len(released)], strict=True):
        assert set(then) <= set(now)
        for key, value in then.items():
            if isinstance(value, dict):
                assert value.items() <= now[key].items()
            elif value is not None:
                assert now[key] == value, key


def test_the_csv_keeps_its_columns(old_home):
    assert parlour("scores", "--csv").stdout.startswith(RELEASED["csv"])


def test_text_mode_opens_with_one_line_and_then_the_plugins_own_text(old_plugins):
    lines = parlour("play", "klondike", "--layout", 2, "--text", input="take\ntake\n").stdout
    banner, position, *rest = lines.splitlines()
    assert (banner.startswith("Heap. Type a move"), position) == (True, "2 in the heap")
    assert "2 points. You won!" in rest


def test_solve_gives_a_released_plugin_what_it_gave(old_plugins):
    assert printed("solve countdown --deal 1")[0]["verdict"] == "played"
    assert printed("solve klondike --layout 2")[0]["moves"] == ["take", "take"]


@pytest.mark.parametrize("game", ["countdown", "klondike"])
def test_a_released_plugin_passes_its_checks(old_plugins, game):
    done = parlour("check", game)
    assert done.returncode == 0, done.stdout


async def test_a_released_table_keeps_its_keys_its_names_and_its_size(old_plugins):
    from crowded import KEYS

    registry = Registry()
    async with running(new_session(registry.game("klondike")), registry=registry) as ui:
        await ui.expect("far corner")
        await ui.press(*KEYS)
        assert ui.session.moves == ["take"] * len(KEYS)
