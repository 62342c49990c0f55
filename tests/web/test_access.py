"""Who may do what: guests, hosts, and phones that are lost."""

import json

import pytest

from hub.referee.phones.claims import SIGN_OF_LIFE_SECONDS
from hub.referee.phones.phones import AWAY_SECONDS
from tests.support import fakes
from tests.support.hubs import KEY, eventually
from tests.support.tables import NAMES
from web.hub import Rank

HOSTS_OWN = ["estimate", "answer", "virtual", "show-invitation", "voice", "volume", "spelling", "tray"]
HOSTS_OWN += ["round-the-table", "strike", "merge", "date", "restore"]
ACTIONS = [
    {"type": kind, "seat": 2, "target": 3, "faces": [1] * 5, "game": "dice", "players": ["A", "B"]}
    for kind in "start correct undo pause abandon leave join sit stand reseat accuse end_speech ask_night".split()  # noqa: SIM905
]


class Party:
    def __init__(self, hub, players=6):
        self.hub = hub
        self.guest = hub.keys.of(Rank.GUEST)
        self.tokens = {seat: self.claim(name=name) for seat, name in enumerate(NAMES[:players], 1)}

    def claim(self, **wish):
        return self.hub.ok("/api/seats", wish, key=self.guest)["token"]

    def send(self, seat, path, body):
        return self.hub.send(f"/api/{path}", body, key=self.guest, token=self.tokens[seat])[0]

    def view(self, token):
        return self.hub.live("seat", key=None, token=token)

    def has_a_seat(self, token):
        return self.hub.send("/api/seat/here", {}, key=None, token=token)[0] == 200

    def at_day(self):
        self.hub.act("start", game="mafia", players=NAMES[: len(self.tokens)])
        self.hub.until(phase="day")
        self.hub.listen()
        return self

    def all_here_but(self, *gone):
        self.hub.wait(AWAY_SECONDS)
        for seat in self.tokens.keys() - set(gone):
            assert self.send(seat, "seat/here", {}) == 200

    def answer(self, seat, button):
        self.hub.listen()
        assert self.send(seat, "seat", {"button": button}) == 200


@pytest.fixture
def party(local_hub):
    return Party(local_hub(seats_kind="mock"))


@pytest.mark.parametrize("game", ["dice", "mafia"])
def test_a_guest_can_do_nothing_of_a_hosts(party, game):
    before = party.hub.act("start", game=game, players=NAMES[:6])
    assert {party.send(1, "actions", action) for action in ACTIONS} == {401}
    assert {party.send(1, path, {}) for path in (*HOSTS_OWN, "camera-choice", "frames")} == {401}
    assert {party.send(1, path, None) for path in ("camera", "camera-invitation")} == {401}
    assert party.hub.state() == before and KEY not in json.dumps(party.hub.ok("/api/invitation", key=party.guest))


def test_guests_on_phones_cannot_start_a_game(party):
    for _ in range(4):
        party.hub.wait(6)
        party.answer(1, "yes")
    assert party.hub.state()["phase"] == "lobby"


def test_a_seated_guest_enters_throws_and_one_with_only_the_invitation_does_not(party):
    party.hub.act("start", game="dice", players=NAMES[:6])
    throw = {"type": "throw", "faces": [3]}
    assert party.hub.send("/api/actions", throw, key=party.guest)[0] == 401
    assert party.send(2, "actions", throw) == 200


def test_the_cameras_key_only_sends_pictures(party):
    key = party.hub.keys.of(Rank.CAMERA)
    assert {party.hub.send(f"/api/{path}", {}, key=key)[0] for path in ("actions", "seats", "photo", *HOSTS_OWN)} == {
        401
    }


def test_a_dead_players_phone_has_no_say_and_no_secret(party):
    party.at_day()
    dead = next(seat for seat, token in party.tokens.items() if "mafia" not in party.view(token)["secrets"][0].lower())
    others = [seat for seat in party.tokens if seat != dead]
    party.hub.act("accuse", seat=others[0], target=dead)
    for action in ({"type": "second", "seat": others[1]}, {"type": "end_speech"}, {"type": "end_speech"}):
        party.hub.ok("/api/actions", action)
    party.hub.until(phase="vote")
    for seat in others:
        party.send(seat, "seat", {"button": "yes"})
    party.hub.until(accused=None)
    party.hub.run(lambda: party.hub.live()["table"]["sky"] == "night")
    before = party.hub.state()
    presses = [{"button": "yes"}, {"button": "no"}, {"button": "no", "hold": True}]
    for press in (*presses, {"choice": f"pick {others[0]}"}):
        party.send(dead, "seat", press)
    assert party.hub.state() == before and party.view(party.tokens[dead])["secrets"] == []


def test_the_invitation_is_on_watching_pages_only_while_a_host_shows_it(party):
    hub = party.hub
    assert hub.live(key=None)["invitation"] is None
    hub.ok("/api/show-invitation", {"is_shown": True})
    assert party.guest in hub.live(key=None)["invitation"]["link"]
    hub.act("start", game="dice", players=NAMES[:6])
    assert hub.live(key=None)["invitation"] is None


def test_a_seat_that_moves_by_its_code_leaves_the_old_browser(party):
    old = party.at_day().tokens[1]
    new = party.hub.ok("/api/seat/move", {}, key=None, token=old)["token"]
    assert party.view(new)["secrets"] and not party.has_a_seat(old)


def test_a_phone_keeps_its_seat_when_it_is_renamed_by_itself_or_a_host(party):
    assert party.send(1, "seat/name", {"name": "Anna"}) == 200
    party.hub.act("sit", seat=2, name="Benny")
    assert [sitter["name"] for sitter in party.hub.state()["seated"][:2]] == ["Anna", "Benny"]
    assert party.has_a_seat(party.tokens[1]) and party.has_a_seat(party.tokens[2])


@pytest.mark.parametrize("is_playing", [True, False])
def test_a_seat_whose_phone_is_there_goes_only_on_its_owners_word(party, is_playing):
    if is_playing:
        party.at_day()
    party.all_here_but()
    shown = party.view(party.tokens[4])["occasion"]
    new = party.claim(seat=4)
    assert party.send(4, "seat", {"button": "yes", "occasion": shown}) == 409  # it was Accuse a moment ago
    for other in (1, 2):
        party.answer(other, "yes")
    assert party.view(party.tokens[4])["is_asked_for"] and not party.has_a_seat(new)
    party.answer(4, "yes")
    assert party.has_a_seat(new) and not party.has_a_seat(party.tokens[4])


def test_a_seat_whose_phone_has_died_comes_back_on_the_word_of_two_others(party):
    role = party.at_day().view(party.tokens[4])["secrets"]
    party.all_here_but(4)
    new = party.claim(seat=4)
    for _ in range(2):
        party.answer(1, "yes")
    assert party.hub.send("/api/answer", {"yes": True})[0] == 409 and party.view(new) == {"waiting": True}
    party.answer(2, "yes")
    assert party.view(new)["secrets"] == role


def test_a_phone_that_has_only_just_died_is_replaced_at_the_first_asking(party):
    party.at_day().all_here_but()
    party.hub.wait(1)
    new = party.claim(seat=4)
    party.hub.wait(SIGN_OF_LIFE_SECONDS + 1)
    for other in (1, 2):
        party.answer(other, "yes")
    assert party.has_a_seat(new)


@pytest.mark.parametrize("doubter", [2, 4])
def test_one_no_keeps_the_seat(party, doubter):
    party.at_day().all_here_but(4)
    new = party.claim(seat=4)
    party.answer(1, "yes")
    party.answer(doubter, "no")
    assert not party.has_a_seat(new) and party.has_a_seat(party.tokens[4])


def test_a_phone_that_is_away_is_shown_and_told_before_the_deal(party):
    party.all_here_but(3)
    party.hub.act("sit", seat=7)
    assert party.hub.live(key=None)["away"] == [3]
    party.hub.run(lambda: any("phone of Cy" in line["text"] for line in party.hub.live()["captions"]), 30)


def test_a_peek_names_partners_the_picks_purpose_and_ones_own_vote(local_hub):
    party = Party(local_hub(), 8)
    party.hub.act("start", game="mafia", players=NAMES[:8])
    party.hub.until(phase="roll_call")
    secrets = {NAMES[seat - 1]: party.view(token)["secrets"] for seat, token in party.tokens.items()}
    one, other = (name for name in secrets if secrets[name][0] == "Your role: Mafia.")
    assert secrets[one][1:] == [f"With you: {other}.", "Tonight you pick the victim."]
    assert list(secrets.values()).count(["Your role: Town.", "Tonight your pick is only a hunch."]) == 4
    party.hub.until(phase="day")
    party.hub.act("accuse", seat=1, target=2)
    for action in ({"type": "second", "seat": 3}, {"type": "end_speech"}, {"type": "end_speech"}):
        party.hub.ok("/api/actions", action)
    party.hub.until(phase="vote")
    party.send(5, "seat", {"button": "no"})
    assert party.view(party.tokens[5])["secrets"][-1] == "You voted not guilty."


@pytest.mark.parametrize("yes", [True, False])
def test_a_phone_becomes_host_by_a_yes_at_a_wired_seat(local_hub, monkeypatch, yes):
    chips = fakes.Expanders(monkeypatch, 1)
    hub = local_hub(seats_kind="expander")
    phone = hub.ok("/api/seats", {"name": "Eve"})["token"]
    asked = hub.ok("/api/hosts", {}, key=None, headers={"X-Page": "hub"})
    hub.listen()
    hub.ok("/api/seat", {"button": "yes"}, token=phone)

    def outcome(ticket=asked["ticket"]):
        return hub.ok(f"/api/hosts/{ticket}", key=None)

    assert outcome() == {"outcome": "waiting", "key": None}
    chips.push(2, yes, True)
    eventually(lambda: hub.ask(lambda referee: referee.gestures._down))
    chips.grounded.clear()
    eventually(lambda: outcome()["outcome"] != "waiting")
    assert (outcome()["key"], outcome("guess")["key"]) == (KEY if yes else None, None)


def test_a_guest_does_not_get_a_wired_seat_for_the_asking(local_hub, monkeypatch):
    fakes.Expanders(monkeypatch, 1)
    party = Party(local_hub(seats_kind="expander"), players=0)
    party.hub.act("sit", seat=2, name="Ben")
    assert party.view(party.claim(seat=2)) == {"waiting": True}


def test_with_no_wired_seats_nobody_can_ask_to_be_host(party):
    assert party.hub.send("/api/hosts", {}, key=None, headers={"X-Page": "hub"})[0] == 409


def test_two_mafia_cannot_vouch_a_seat_away_by_themselves(local_hub):
    party = Party(local_hub(), 8).at_day()
    party.all_here_but(4)
    new = party.claim(seat=4)
    for voucher in (1, 2):
        party.answer(voucher, "yes")
    assert not party.has_a_seat(new)
    party.answer(3, "yes")
    assert party.has_a_seat(new)
    party.all_here_but(*range(3, 9))
    assert party.hub.send("/api/seats", {"seat": 5}, key=party.guest)[0] == 409


def test_a_new_table_key_takes_back_every_seat(party, local_hub, monkeypatch):
    party.hub.close()
    party.hub = local_hub(party.hub.data)
    assert party.has_a_seat(party.tokens[1])
    party.hub.close()
    monkeypatch.setenv("MAFIA_HUB_KEY", "another key")
    party.hub = local_hub(party.hub.data)
    assert not party.has_a_seat(party.tokens[1])


@pytest.mark.parametrize("second", [{"faces": [6, 2, 4, 1, 3]}, {"ones": 1, "sixes": 1}])
def test_a_throw_that_two_guests_enter_counts_once(party, second):
    party.hub.act("start", game="dice", players=NAMES[:6], options={"first_seat": 1})
    assert party.send(1, "actions", {"type": "throw", "faces": [1, 2, 3, 4, 6]}) == 200
    status, answer = party.hub.send("/api/actions", {"type": "throw", **second}, key=None, token=party.tokens[2])
    assert status == 409 and "just been scored for Ana" in answer["error"] and party.hub.state()["throws"] == 1
    assert party.send(2, "actions", {"type": "throw", "ones": 1, "sixes": 1}) == 200


def test_a_phone_follows_its_player_who_is_out_to_another_seat(party):
    party.hub.act("start", game="dice", players=NAMES[:3], options={"first_seat": 1, "dice": 1, "chips": 1})
    for face in (1, 6, 2):
        party.hub.act("throw", faces=[face])
    party.hub.act("join", seat=9, name="Ben")
    assert party.view(party.tokens[2])["seat"] == 9
