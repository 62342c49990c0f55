from hub.referee.phones.claims import SIGN_OF_LIFE_SECONDS
from hub.referee.phones.phones import AWAY_SECONDS
from tests.support.tables import NAMES, Play


def test_a_request_that_has_lapsed_does_not_push_out_the_next_one():
    play = Play()
    claims = play.referee.claims
    for name in NAMES[:3]:
        claims.claim(None, name)
    play.wait(AWAY_SECONDS)
    for seat in (1, 3):
        play.referee.phones.note_here(seat)
    play.wait(1)
    claims.claim(1, "")
    play.act("sit", seat=4, name="Di")
    assert claims.request is None
    claims.claim(2, "")
    waiting = claims.request
    play.wait(SIGN_OF_LIFE_SECONDS + 1)
    assert waiting is not None and claims.request is waiting
