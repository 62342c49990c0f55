"""Where a game is set, and which of that place's stories is due. Only public facts choose one."""

from dataclasses import dataclass

from hub.games.lines import Line, Sound, line
from hub.games.mafia.state import MafiaState
from hub.games.seating import Who


@dataclass(frozen=True)
class Sounds:
    """What is heard before a place's stories."""

    opening: Sound
    dawn: Sound
    verdict: Sound


# A place's words are the keys under `place.<name>`.
SOUNDS = {
    "village": Sounds(Sound.OWL, Sound.BIRDS, Sound.CHURCH_BELL),
    "liner": Sounds(Sound.SHIPS_HORN, Sound.GULLS, Sound.SHIPS_BELL),
    "station": Sounds(Sound.THRUSTERS, Sound.RADIO, Sound.AIRLOCK),
}


def opening(state: MafiaState) -> list[Line]:
    return _told(state, line(f"place.{state.setting}.opening").after(SOUNDS[state.setting].opening))


def nightfall(state: MafiaState) -> list[Line]:
    return _told(state, line(f"place.{state.setting}.night"))


def dawn(state: MafiaState, gone: list[Who]) -> list[Line]:
    """It gives no cause, so one story does for any."""
    place = state.setting
    story = line(f"place.{place}.{state.rules.wording}.gone", who=gone) if gone else line(f"place.{place}.quiet")
    return _told(state, story.after(SOUNDS[place].dawn))


def voted_out(state: MafiaState, who: Who) -> list[Line]:
    story = line(f"place.{state.setting}.{state.rules.wording}.voted_out", who=who)
    return _told(state, story.after(SOUNDS[state.setting].verdict))


def acquitted(state: MafiaState, who: Who) -> list[Line]:
    return _told(state, line(f"place.{state.setting}.acquitted", who=who))


def ending(state: MafiaState, side: str | None) -> list[Line]:
    return _told(state, line(f"place.{state.setting}.won.{side if side in ('town', 'mafia') else 'neither'}"))


def _told(state: MafiaState, story: Line) -> list[Line]:
    return [story.as_story()] if state.has_stories else []
