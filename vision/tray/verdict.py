"""Step 4, verdict: what the new dice amount to for the throw that is due, and how long that can wait."""

from dataclasses import dataclass
from itertools import pairwise

from vision.reading import Concern, Die
from vision.tray.appearances import count_goes, seconds_of_fingering
from vision.tray.tracks import Age, Track, TrackState

# Seconds after the last die came to rest.
SECOND_LOOK = 0.9  # a doubt may yet lift
SECOND_HANDFUL = 2.3
PATIENCE = 3.0  # whatever is in the way, the table hears within four seconds
HANDFUL = 0.8  # dice that come to rest within this of each other came together

MOST_HANDFULS = 3  # of one throw
# Seconds for which a hand moves while dice appear.
SETTING_DOWN = 0.33  # for each die after the first
LETTING_GO = 1.2  # the longest that a throw takes


@dataclass(frozen=True)
class TrayVerdict:
    """These dice are the throw, or the reason why there is none."""

    tracks: list[Track]
    concern: Concern | None
    wait: float
    is_final: bool = False  # once the table has been told, throwing more dice cannot mend it

    @property
    def landed_at(self) -> float:
        return max(track.rested_at for track in self.tracks)

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(sorted((track.die for track in self.tracks), key=lambda die: (die.face, die.x)))

    @property
    def essence(self) -> object:
        """What the table would hear of it."""
        return self.concern, [(die.face, die.certain) for die in self.dice]

    @property
    def is_news(self) -> bool:
        """Whether a die has come since the table was told, or a doubt has lifted."""
        return any(not track.told or (self.wait == 0 and track.told != self.essence) for track in self.tracks)

    def supersedes(self, other: "TrayVerdict | None") -> bool:
        """Picking dice up does not cancel what is to be said of them, but one that was knocked may count twice."""
        if other is None or self.landed_at > other.landed_at:
            return True
        lay_together = [track for track in other.tracks if track.seen_at >= other.landed_at]
        return len(self.tracks) >= len(lay_together) and self.concern is not Concern.GLIMPSED


def judge(new: list[Track], moved: list[Track], due: int | None) -> TrayVerdict | None:
    """With `due` unknown, any number of dice is a throw. `moved` are old dice that may have just come."""
    if not new:
        return None
    if due is None or len(new) == due:
        return _whole(new)
    if len(new) > due:
        latest = handfuls(new)[-1]
        if len(latest) == due:
            return TrayVerdict(latest, Concern.BESIDE_STRAYS, SECOND_LOOK)
        return TrayVerdict(new, None, SECOND_LOOK, is_final=True)  # taking the surplus away would not make a throw
    lately = [track for track in moved if track.rested_at > new[0].rested_at - PATIENCE]
    if len(new) + len(lately) == due:
        return TrayVerdict(new + lately, Concern.MOVED, SECOND_HANDFUL, is_final=True)
    is_askew = any(track.is_askew for track in new)
    return TrayVerdict(new, Concern.ASKEW if is_askew else None, SECOND_HANDFUL)


def judge_on_request(tracks: list[Track], due: int) -> TrayVerdict:
    """The thrower says that the throw is there. That still makes no old die a new one without a question."""
    lying = [track for track in tracks if track.is_in_view]
    new = [track for track in lying if track.age is not Age.OLD]
    if len(new) == due:
        return _whole(new)
    for dice in (new + [track for track in lying if track.was_moved], lying):
        if len(dice) == due:
            return TrayVerdict(dice, Concern.WITH_OLD, 0)
    if lying and not new:
        return TrayVerdict(lying, Concern.UNCHANGED, 0)
    return TrayVerdict(new, None, 0)


def handfuls(tracks: list[Track]) -> list[list[Track]]:
    """The dice in the order in which they came to rest. One that was only uncovered late stays with the others."""
    ordered = sorted(tracks, key=lambda track: track.rested_at)
    groups = [ordered[:1]]
    for earlier, later in pairwise(ordered):
        came_later = later.appearance.bare_at > earlier.rested_at or later.appearance.is_after(earlier.appearance)
        if came_later and later.rested_at - earlier.rested_at > HANDFUL:
            groups.append([])
        groups[-1].append(later)
    return groups


def _whole(new: list[Track]) -> TrayVerdict:
    if concern := next((track.concern for track in new if track.concern), None):
        return TrayVerdict(new, concern, SECOND_LOOK, is_final=True)
    if _were_set_down(new):
        return TrayVerdict(new, Concern.SET_DOWN, SECOND_LOOK, is_final=True)
    if any(track.state is TrackState.HIDDEN for track in new):
        return TrayVerdict(new, Concern.GLIMPSED, PATIENCE)
    if any(track.is_askew for track in new):
        return TrayVerdict(new, Concern.ASKEW, SECOND_LOOK)
    return TrayVerdict(new, None, 0 if all(track.die.certain for track in new) else SECOND_LOOK)


def _were_set_down(new: list[Track]) -> bool:
    """Most came one after another with no roll. If an arm hid some until the next was down, it still took its time."""
    untold = [track for track in new if not track.told]
    unseen = [track for track in new if not (track.has_rolled or track.was_uncovered)]
    goes = count_goes(track.appearance for track in unseen if not track.told)
    seconds = seconds_of_fingering(track.appearance for track in unseen)
    took_long = seconds > max(LETTING_GO, SETTING_DOWN * (len(new) - 1))
    return took_long or goes > MOST_HANDFULS or goes > max(1, len(untold) / 2)
