"""An analysis takes in the moves that have been undone."""

from parlour.play.study import Study
from parlour.solving.advisor import Advisor
from tests.support import new_session


async def test_a_mistake_that_was_taken_back_is_still_found(accordion):
    session = new_session(accordion, "AS 2S 3S 2H", ["3S>2S"])
    session.seek(0)
    advisor = Advisor()
    try:
        study = Study(session, advisor)
        await study.analysis.finish()
    finally:
        advisor.close()
    study.refresh()
    assert [each.number for each in study.mistakes] == [1]
    assert (study.index, study.controller.session.state) == (0, session.state)
    study.step(1)
    assert study.controller.session.moves == ["3S>2S"]


async def test_a_game_that_was_ended_is_analysed_as_it_ended(satori):
    session = new_session(satori, 1, ["A1", "A2"])
    session.seek(1)
    session.end()
    assert Study(session, Advisor()).analysis.moves == ["A1"]
