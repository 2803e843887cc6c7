"""Where the files live never moves."""

import pytest

from parlour.store.paths import Home


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PARLOUR_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def test_on_linux(user):
    home = Home.default()
    assert (home.config, home.data) == (user / ".config/parlour", user / ".local/share/parlour")


def test_on_macos_the_xdg_variables_count_only_where_the_files_are(user, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setenv("XDG_DATA_HOME", str(user / "data"))
    usual = user / "Library/Application Support/parlour"
    assert Home.default() == Home(usual, usual, user / "Library/Logs/parlour")
    (user / "data/parlour").mkdir(parents=True)
    assert (Home.default().config, Home.default().data) == (usual, user / "data/parlour")
