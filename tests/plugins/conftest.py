import pytest


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of plugins that this process and its children can find."""
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder
