import pytest

from tests.host.support import Host, make_key


@pytest.fixture
def host():
    with Host() as running:
        yield running


@pytest.fixture
def key(tmp_path):
    return make_key(tmp_path, "key")


@pytest.fixture
def other_key(tmp_path):
    return make_key(tmp_path, "other")
