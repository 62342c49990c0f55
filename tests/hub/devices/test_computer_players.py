"""The demo keeps real games, and keeps pretend ones apart from them."""

from unittest.mock import call, patch

import pytest

from hub.devices.camera import RENDERED
from tests.support.hubs import Hub, events
from tests.support.records import records, won_by
from tests.support.tables import NAMES
from vision.capture.sources import TraySource


def test_a_real_evening_is_kept_in_the_users_data_folder(tmp_path, local_hub):
    home = {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with Hub(tmp_path / "unused", "--data", "", verb="demo", env=home) as demo:
        won_by(demo, "Ana", "Ben")
        demo.process.terminate()
        demo.process.wait()
    assert records(local_hub(next(tmp_path.rglob("journal.a")).parent)) == {"Ana": (1, 1), "Ben": (1, 0)}


def test_a_real_game_stays_real_after_a_restart(local_hub):
    hub = local_hub(camera_source=RENDERED)
    hub.act("start", game="dice", players=NAMES[:2], options={"first_seat": 1})
    hub.act("throw", faces=[1, 2, 3, 4, 5])
    hub.close()
    hub = local_hub(hub.data, camera_source=RENDERED)
    assert not hub.live()["has"]["rendered_tray"] and hub.send("/api/virtual", {"type": "throw"})[0] == 409


def test_the_choice_of_no_camera_lasts_through_a_restart(local_hub):
    hub = local_hub(camera_source=RENDERED)
    hub.ok("/api/camera-choice", {"camera": "none"})
    hub.close()
    assert local_hub(hub.data, camera_source=RENDERED).live()["camera"] == "none"


def test_a_game_with_a_rendered_throw_or_a_computer_player_counts_for_nothing(local_hub):
    hub = local_hub(camera_source=RENDERED)
    options = {"first_seat": 1, "dice": 1, "scoring": "most_wins", "rounds": 1}
    hub.act("start", game="dice", players=["Ana", "Ben"], options=options)
    hub.ok("/api/virtual", {"type": "throw"})
    hub.act("leave", seat=2)
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    won_by(hub, *(sitter["name"] for sitter in hub.state()["seated"]))
    assert "trial" in hub.ok("/api/past/2")["note"]
    hub.close()
    hub = local_hub(hub.data)
    assert [sitter["name"] for sitter in hub.state()["seated"]] == ["Ana"]
    won_by(hub, "Ben", "Ana")
    assert records(hub) == {"Ben": (1, 1), "Ana": (1, 0)}


def test_the_rendered_tray_throws_once_for_each_turn_though_the_last_film_has_not_ended(local_hub):
    hub = local_hub(camera_source=RENDERED)
    hub.act("start", game="dice", players=NAMES[:2], options={"first_seat": 1})
    with patch.object(TraySource, "busy", True), patch.object(TraySource, "throw") as throw:
        for _ in range(2):
            hub.ok("/api/virtual", {"type": "throw"})
        hub.act("throw", faces=[2, 2, 3, 4, 6])
        hub.ok("/api/virtual", {"type": "throw"})
    assert throw.call_args_list == [call(5), call(6)]


def test_the_host_is_sent_no_seats_light_and_can_press_no_seats_button(tmp_path):
    with Hub(tmp_path / "data", verb="demo") as demo, demo.open("/api/live") as stream:
        demo.act("start", game="mafia", players=NAMES[:5])
        for name, data in events(stream):
            assert name in ("hello", "live", "tray")
            if name == "live" and data["captions"]:
                break
        assert demo.send("/api/virtual", {"type": "press", "seat": 1, "button": "yes"})[0] == 404


def test_one_phone_among_computer_players_hears_of_no_hoods_or_buttons(local_hub):
    hub = local_hub(seats_kind="mock")
    hub.ok("/api/seats", {"name": "Ana"})
    hub.ok("/api/virtual", {"type": "fill", "players": 7})
    hub.act("start", game="mafia", players=[one["name"] for one in hub.state()["seated"]], options={"story": False})
    said = set()
    hub.run(lambda: said.update(one["text"] for one in hub.live()["captions"]) or hub.state()["phase"] == "day")
    assert len(said) > 10 and [text for text in said if "hood" in text or "press" in text.lower()] == []


@pytest.mark.parametrize(("game", "options"), [("sevens", {"rounds": 2}), ("buck", {})])
@pytest.mark.slow
def test_computer_players_play_a_game_to_its_end(local_hub, game, options):
    hub = local_hub(camera_source=RENDERED)
    hub.ok("/api/camera-choice", {"camera": "none"})
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    hub.act("start", game=game, players=[sitter["name"] for sitter in hub.state()["seated"]], options=options)
    hub.run(lambda: not hub.ask(lambda referee: referee.table.step.is_under_way))
    assert len(hub.state()["winners"]) == 1


@pytest.mark.parametrize(("game", "throws"), [("sevens", [[6] * 6, "stop", [1] * 6]), ("buck", [[4], [4, 4, 4]])])
def test_a_game_by_people_is_in_the_records(local_hub, game, throws):
    hub = local_hub()
    options = {"first_seat": 1, "rounds": 1} if game == "sevens" else {"first_seat": 1}
    hub.act("start", game=game, players=["Ana", "Ben"], options=options)
    for faces in throws:
        hub.act("stop") if faces == "stop" else hub.act("throw", faces=faces)
    assert records(hub) == {"Ana": (1, 1), "Ben": (1, 0)}
