"""Putting players in the order in which they really sit."""

import pytest

from hub.store.journal import Journal
from tests.support.evenings import choose, sit_down
from tests.support.tables import NAMES, Play, dice_table, refused


def seated(state):
    return [sitter["name"] for sitter in state["seated"]]


def test_a_six_goes_to_the_true_left_and_each_keeps_their_phone(local_hub):
    hub = local_hub()
    tokens = {name: hub.ok("/api/seats", {"name": name})["token"] for name in NAMES[:4]}
    order = seated(hub.act("reseat", order=[1, 4, 2, 3]))
    assert order == ["Ana", "Di", "Ben", "Cy"]
    hub.close()
    hub = local_hub(hub.data)
    assert [hub.live("seat", key=None, token=tokens[name])["seat"] for name in order] == [1, 2, 3, 4]
    hub.act("start", game="dice", players=order, options={"first_seat": 1})
    assert hub.act("throw", faces=[6, 2, 2, 2, 2])["players"][1].items() >= {"name": "Di", "dice": 6}.items()


def test_a_phone_that_is_moved_to_a_typed_players_seat_is_not_taken_to_be_away(local_hub):
    hub = local_hub()
    hub.act("sit", seat=1, name="Ana")
    hub.act("sit", seat=2, name="Ben")
    hub.run(lambda: hub.inbox.time > 60, 100)
    hub.ok("/api/seats", {"name": "Cy"})
    hub.act("reseat", order=[1, 3, 2])
    assert (hub.live()["phones"], hub.live()["away"]) == ([2], [])


def test_pressing_in_turn_gives_the_order_and_each_keeps_their_buttons_light_and_animal(tmp_path):
    play = Play(Journal(tmp_path / "j"))
    sit_down(play, 4)
    fox, dolphin, lion, fourth = seated(play.state)
    choose(play, "learn the order")
    assert f"on the left of {fox}?" in play.heard()
    play.no(2)
    play.yes(3)
    play.yes(2)
    assert seated(play.state) == [fox, lion, dolphin, fourth]
    play = Play(Journal(tmp_path / "j")).act("start", game="dice", players=[""] * 4, options={"first_seat": 2})
    assert play.column("name") == [fox, lion, dolphin, fourth]
    assert [line["seat"] for line in play.trace if line.get("light") == "on"] == [3]
    play.act("abandon").heard()
    play.wait(3)
    play.hold(3, "no")
    play.no(3)
    play.yes(3)
    assert seated(play.state) == [fox, dolphin, fourth]
    play.yes(3)
    assert seated(play.state) == [fox, lion, dolphin, fourth]


@pytest.mark.parametrize("order", [[1, 2], [1, 2, 2], [1, 2, 4], [1, 2, 3, 4]])
def test_an_order_must_name_each_taken_seat_once(order):
    play = dice_table()
    with refused("under way"):
        play.act("reseat", order=[1, 3, 2])
    with refused("each taken seat once: 1, 2"):
        play.act("abandon").act("reseat", order=order)


def test_the_evenings_tally_follows_its_players():
    options = {"first_seat": 1, "dice": 1, "scoring": "most_wins", "rounds": 1}
    play = dice_table(3, **options).throw(1).act("reseat", order=[2, 3, 1])
    play.act("start", game="dice", players=seated(play.state), options=options | {"first_seat": 3}).throw(1)
    assert "Ana has won two games" in play.heard()
