"""The main flows, in the engines of Safari and Firefox."""

import pytest

from tests.support.engines import PROGRAMS, tab_in
from tests.support.hubs import eventually
from web.hub import Rank

pytestmark = pytest.mark.slow
HEADLINE = ".headline, .strip-main b"


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_guest_sits_down_throws_picks_votes_reloads_and_outlasts_a_restart(local_hub, program, engine):
    program(PROGRAMS[engine])
    hub = local_hub()
    with tab_in(engine) as phone:
        phone.open(f"{hub.url}/#guest={hub.keys.of(Rank.GUEST)}")
        phone.tap("Sit down")
        phone.expect(".mine h2", "Fox")

        hub.act("start", game="dice", players=["", "Ben"], options={"first_seat": 1})
        phone.tap("Enter the throw")
        phone.expect(HEADLINE, "Ben")
        hub.act("abandon")

        hub.act("start", game="mafia", players=["", "Ben", "Cy", "Di", "Ed"], options={"police": 0})
        hub.until(phase="roll_call")
        phone.tap("Nobody")
        phone.tap("Cy")
        phone.expect(".pick[aria-pressed=true]", "Cy")
        phone.open(f"{hub.url}/?again")
        phone.expect(".pick[aria-pressed=true]", "Cy")
        hub.until(phase="day")
        hub.act("accuse", seat=2, target=4)
        hub.act("second", seat=5)
        hub.until(phase="vote")
        phone.expect(".press.yes", "Guilty")
        phone.tap("YES")
        phone.expect(".lamp", "Light on")

        hub.close()
        eventually(lambda: phone.value("!document.querySelector('.banner').hidden"))
        local_hub(hub.data, web_port=hub.port)
        phone.expect(HEADLINE, "Paused")
