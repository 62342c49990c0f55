"""Kill a hub at random moments, and damage its files. `--kills` and `--damages` say how often, over both games."""

import http.client
import itertools
import json
import logging
import shutil
import threading
from collections import Counter
from contextlib import closing
from random import Random
from unittest.mock import ANY

import pytest

from hub.store.calibration import CalibrationFile
from hub.store.journal import Journal
from tests.support.disks import contents, damage, mislay
from tests.support.hubs import BARE, KEY, QUICK_NIGHTS, Hub
from tests.support.local_hubs import LocalHub
from tests.support.tables import NAMES, Play
from vision.tray.calibration import Calibration
from web.hub import Rank

pytestmark = pytest.mark.slow
PAUSED_SEAT = {"is_spectator": False, "seat": 1, "light": "off", "menu": None, "secrets": [], "card": None}
PUBLIC = ("buttons", "asks", "is_ready", "occasion", "is_asked_for", "has_question", "is_secret", "holds")
LOST = (OSError, http.client.HTTPException, json.JSONDecodeError)


def until_killed(hub, seconds, step):
    killer = threading.Timer(seconds, hub.kill)
    killer.start()
    try:
        while True:
            step()
    except LOST:
        killer.join()


def test_dice_lose_no_acknowledged_action_and_apply_none_twice(tmp_path, request):
    rng, ids, twin = Random(0), itertools.count(), Play()
    sent = [None]

    def step():
        due = twin.state.get("due")
        action = {"type": "start", "game": "dice", "players": NAMES[:3], "options": {"chips": 2}}
        if due:
            action = {"type": "throw", "faces": [rng.randint(1, 6) for _ in range(due["count"])]}
        if "undo" in twin.state["actions"] and rng.random() < 0.1:
            action = {"type": "undo"}
        sent[0] = action | {"id": str(next(ids))}
        twin.do(sent[0])
        assert hub.ok("/api/actions", sent[0]) == expected()

    def expected():
        return json.loads(json.dumps(twin.state))

    for _ in range(request.config.getoption("kills") // 2 + 1):
        with Hub(tmp_path / "data", *BARE) as hub:
            if sent[0]:  # it may or may not have been saved: either way, sending it again applies it once
                assert hub.ok("/api/actions", sent[0]) == expected()
            until_killed(hub, rng.uniform(0.05, 0.3), step)
    assert next(ids) > 10


class Party:
    """Six phones that pick and vote as fast as they can, and remember what the hub acknowledged."""

    def __init__(self):
        self.rng, self.tokens, self.sure, self.state = Random(1), {}, {}, {"phase": "lobby"}

    def step(self, hub):
        self.state = state = hub.state()
        living = [player["seat"] for player in state["players"] if player["in"]]
        if state["phase"] in ("lobby", "over"):
            self.sure = {}
            hub.act("start", game="mafia", players=NAMES[:6], options=QUICK_NIGHTS)
        elif state["paused"]:
            hub.act("resume")
        elif state["phase"] == "day":
            accuser, accused, seconder = self.rng.sample(living, 3)
            hub.send("/api/actions", {"type": "accuse", "seat": accuser, "target": accused})
            hub.send("/api/actions", {"type": "second", "seat": seconder})
        elif state["phase"] in ("second", "case", "defence"):
            hub.send("/api/actions", {"type": "withdraw" if state["phase"] == "second" else "end_speech"})
        elif state["phase"] in ("roll_call", "vote"):
            seat = self.rng.choice(living)
            slot = (state["phase"], state["round"], len(state["verdicts"]), seat)
            choice = self.rng.choice(living) if state["phase"] == "roll_call" else True
            self.sure.pop(slot, None)
            status, _ = hub.send(
                "/api/seat",
                {"button": "yes"} if choice is True else {"choice": f"pick {choice}"},
                token=self.tokens[seat],
            )
            if status == 200 and hub.state()["phase"] == state["phase"]:
                self.sure[slot] = choice

    def check(self, stored):
        for (phase, night, verdicts, seat), choice in self.sure.items():
            if phase == "roll_call":
                assert (seat, choice) in stored.nights[night - 1].picks
            elif len(stored.verdicts) == verdicts:
                assert (seat, True) in stored.votes


def test_mafia_loses_no_secret_and_shows_none(tmp_path, request):
    party, data, roles = Party(), tmp_path / "data", {}
    with Hub.hurried(data, *BARE) as hub:
        party.tokens = {seat: hub.ok("/api/seats", {"name": NAMES[seat - 1]})["token"] for seat in range(1, 7)}
        party.step(hub)
        hub.until(phase="roll_call")
    for _ in range(request.config.getoption("kills") // 2):
        with Hub.hurried(data, *BARE) as hub:
            state, live = hub.state(), hub.live()
            if state["phase"] != "over":
                assert state["paused"] and not any(player["tag"] for player in live["table"]["players"])
                assert hub.live("seat", token=party.tokens[1]) == PAUSED_SEAT | dict.fromkeys(PUBLIC, ANY)
            until_killed(hub, party.rng.uniform(0.2, 5), lambda hub=hub: party.step(hub))
            assert not any(role in hub.log.read_text() for role in ("police", "town", "Traceback"))
        journal = Journal(data / "journal.sqlite", only_look=True)
        step = journal.last()
        assert journal.notice is None and roles.setdefault(step.game_number, step.state.roles) == step.state.roles
        party.check(step.state)


def kill_in_a_game_of(game, data):
    """After two other games. Gives what each file held after the second."""
    data.mkdir()
    (data / "key").write_text(KEY)
    CalibrationFile(data / "calibration.json").keep(Calibration(0.05))
    with Hub.hurried(data, *BARE, env={"MAFIA_HUB_KEY": ""}) as hub:
        rng = Random(0)
        for throws in (None, None, 40 if game == "dice" else 0):
            older = {file.name: content for file, content in contents(data).items()}
            state = hub.act("start", game="dice", players=NAMES[:3], options={"chips": 5 if throws else 1})
            while state["phase"] != "over" and state["throws"] != throws:
                state = hub.act("throw", faces=[rng.randint(1, 6) for _ in range(state["due"]["count"])])
        if game == "mafia":
            hub.act("abandon")
            party = Party()
            party.tokens = {seat: hub.ok("/api/seats", {"name": NAMES[seat - 1]})["token"] for seat in range(1, 7)}
            while len(party.sure) < 3:
                party.step(hub)
    return older


@pytest.mark.parametrize("game", ["dice", "mafia"])
def test_harm_to_one_file_loses_nothing_and_to_two_nothing_in_silence(tmp_path, request, caplog, monkeypatch, game):
    monkeypatch.delenv("MAFIA_HUB_KEY", raising=False)
    killed = tmp_path / "killed"
    older = kill_in_a_game_of(game, killed)
    caplog.set_level(logging.INFO)

    def started(harmed, rng):
        data = shutil.copytree(killed, tmp_path / "data")
        done = [mislay(data / file, older, rng) if rng.random() < 0.5 else damage(data / file, rng) for file in harmed]
        with closing(LocalHub(data)) as hub:
            step = hub.ask(lambda referee: referee.table.step)
            past = hub.ok("/api/past", key=None)
            told = str([hub.live(key=None)["notices"], past["notes"]])
            assert hub.keys.of(Rank.HOST) == KEY or "key: deleted" in done or (len(done) > 1 and "key" in str(done))
        shutil.rmtree(data)
        return done, step, past["games"], told

    _, whole_step, whole_past, told = started([], None)
    assert whole_step.is_under_way and len(whole_past) >= 2 and told == "[[], []]"
    files = [file.relative_to(killed) for file, content in contents(killed).items() if content]
    outcomes = Counter()
    for seed in range(request.config.getoption("damages") // 2):
        rng = Random(f"{game} {seed}")
        done, step, past, told = started(rng.sample(files, 1 + seed % 2), rng)
        is_whole = step == whole_step and past == whole_past
        assert is_whole or (len(done) == 2 and "lost" in told and "is whole" not in told), done
        assert not any(word in caplog.text + told for word in ("police", "town", "Traceback", KEY)), done
        outcomes["whole" if is_whole else "lost, and told"] += 1
    print(f"{game}: {dict(outcomes)}")
