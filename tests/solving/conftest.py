import pytest

from parlour.solving.advisor import Advisor


@pytest.fixture
async def advisor():
    running = Advisor()
    yield running
    running.close()
