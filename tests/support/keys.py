"""Find every key of the catalogue that the code, the page and the cards can make, and the gaps that each is given."""

import ast
import re
from itertools import product
from typing import get_args

from hub.commands.checkup import CHECKS
from hub.games import GAMES
from hub.games.dice.mafia_dice.offers import SCORINGS, WAYS
from hub.games.mafia import offers, ready
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Waking
from hub.games.options import Number, OneOf, Switch
from hub.games.seating import SEATS
from hub.referee.throws.throws import UNSCORED
from tests.support.hubs import ROOT
from vision.reading import Concern, FaultKind, Trouble

# Gaps that the hub fills in after the line is made, by the start of its key.
FILLED_LATER = {
    "deed.": "who",
    "mafia.deed.": "who",
    "dice.count.": "number",
    "count.": "number",
    "dice.offer.": "length",
    "mafia.offer.": "length",
    "drop_dead.offer": "length",
    "farkle.offer.": "length",
    "farkle.ask.": "dice",
}


def _roles(has_it):
    return [role.name for role in ROLES.values() if has_it(role)]


def _families():
    """For each key that the code makes with an f-string, all that can stand in its holes."""
    options = {name: option for game in GAMES.values() for name, option in game.options.items()}
    choices = [(name, one) for name, option in options.items() if isinstance(option, OneOf) for one in option.choices]
    switched = set(_roles(lambda role: isinstance(role.option, Switch)))
    asks = offers.TABLE_ASKS | dict.fromkeys(switched & set(offers.ALWAYS_ASKED), (True, False))
    asks |= {"scoring": SCORINGS, "coach": (True, False)}
    open_phases = ["day", "naming", "second", "case", "defence", "vote", "last_words"]
    answering = product(_roles(lambda role: role.is_answered), ["answers", "signal"])
    woken = _roles(lambda role: role.wakes is not Waking.NEVER)
    meeting = _roles(lambda role: role.is_woken_on(1) and (role.can_be_several or not role.picks_on(1)))
    sides = {role.wins_as for role in ROLES.values()}
    scores = ["chips", "wins", "points"]
    wordings = options["wording"].choices
    drills = [name for name, game in GAMES.items() if game.is_drill]
    return {
        "title.{}": GAMES,
        "animal.{}": SEATS,
        "check.title.{}": CHECKS,
        "option.{}": options,
        "choice.{}.{}": choices,
        "ask.{}.{}": [(name, str(value).lower()) for name, values in asks.items() for value in values],
        "fault.camera.{}": get_args(FaultKind),
        "tray.advice.{}": get_args(Trouble),
        "tray.unscored.{}": UNSCORED,
        "tray.ask.{}": set(Concern) - {*UNSCORED, Concern.UNCHANGED},
        "tally.{}": scores,
        "recap.{}": scores,
        "rounds.final.{}": scores,
        "mafia.warning.{}": open_phases,
        "mafia.lesson.{}": options["mafia_wins"].choices,
        "dice.{}.{}": product(["threw", "in_full"], ["both", "ones", "sixes", "neither"]),
        "dice.aim.{}": options["scoring"].choices,
        "dice.prompt.{}": ["throw", "chip_roll", "payout"],
        "dice.offer.{}": WAYS,
        "dice.way.{}": WAYS,
        "farkle.alike.{}": range(1, 7),
        "drills.{}.start": drills,
        "drills.{}.offer": drills,
        **{f"mafia.ready.{{}}.{key}": [one.name for one in ready.SET_UPS] for key in ("title", "about", "offer")},
        "mafia.won.{}": sides,
        "mafia.headline.won.{}": sides,
        "mafia.{}.victim": wordings,
        "mafia.{}.one_gone": wordings,
        "mafia.{}.several_gone": wordings,
        "mafia.{}.nobody": wordings,
        "mafia.{}.convicted": wordings,
        "mafia.cue.{}": ["shuffle", "cards", "lights", "hush", "dusk", "roll_call", "tap"],
        "mafia.prompt.{}": open_phases,
        "mafia.hint.{}": open_phases,
        **{f"role.{{}}.{key}": ROLES for key in ("title", "count", "was", "named", "card")},
        "role.{}.{}": [
            *product(ROLES, ["claim", "show"]),
            *product(woken, ["sleep"]),
            *answering,
        ],
        "role.{}.wake": _roles(lambda role: role.name in woken and role.picks_from),
        "role.{}.meet": _roles(lambda role: role.name in meeting and role.can_be_several),
        "role.{}.alone": _roles(lambda role: role.name in meeting and role.fewest == 1),
        "role.{}.add": switched - set(offers.ALWAYS_ASKED),
        "role.{}.lesson": _roles(lambda role: not role.is_usual),
        "role.{}.too_few": _roles(lambda role: role.fewest > 1),
        "role.{}.how_many": _roles(lambda role: isinstance(role.option, Number)),
        "role.{}.revealed": _roles(lambda role: role.option),
        "role.{}.story": _roles(lambda role: role.deeds and not (role.is_deadly and role.is_usual)),
        "role.{}.purpose": _roles(lambda role: role.picks_from),
        "role.{}.picked": _roles(lambda role: role.picks_from),
        "role.{}.spent": _roles(lambda role: role.picks_once),
        "role.{}.recap": _roles(lambda role: role.deeds),
    }


def _in_python(file):
    families = _families()
    for call in ast.walk(ast.parse(file.read_text())):
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in ("line", "words"):
            key = call.args[0]
            gaps = {keyword.arg for keyword in call.keywords}
            if isinstance(key, ast.Constant):
                yield key.value, gaps
                continue
            assert isinstance(key, ast.JoinedStr), f"{file.name}, line {call.lineno}: spell the key out"
            pattern = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in key.values)
            assert pattern in families, f"{file.name}, line {call.lineno}: list what can stand in {pattern}"
            for fill in families[pattern]:
                yield pattern.format(*(fill if isinstance(fill, tuple) else [fill])), gaps


def _in_scripts(file):
    text = file.read_text().replace("function label(", "")
    assert not re.search(r'\blabel\((?!")', text), f"{file.name}: spell each key out"
    for key, values in re.findall(r'\blabel\("([\w.]+)"(?:, \{(.*?)\})?', text):
        yield f"page.{key}", {value.split(":")[0].strip() for value in values.split(",")}


def _in_templates(file):
    text = file.read_text()
    keys = re.findall(r'words\("([\w.]+)"\)', text)
    keys += [f"{key}.{part}" for key in re.findall(r'step\(\d+, "([\w.]+)"', text) for part in ("title", "text")]
    keys += [f"{key}.{part}" for key in re.findall(r'role\("([\w.]+)"', text) for part in ("title", "rule", "card")]
    if file.parent.name == "cards":
        keys.append(f"card.{file.stem}.foot")
    return [(key, set()) for key in keys]


def keys_made():
    """Each key, with the gaps that every place which makes it fills."""
    sources = [
        *(_in_python(file) for package in ("hub", "web") for file in (ROOT / package).rglob("*.py")),
        *(_in_scripts(file) for file in (ROOT / "web/static").glob("*.js")),
        *(_in_templates(file) for file in (ROOT / "web/templates").rglob("*.html")),
    ]
    made = {}
    for source in sources:
        for key, gaps in source:
            gaps = gaps | {gap for start, gap in FILLED_LATER.items() if key.startswith(start)}
            made[key] = made.get(key, gaps) & gaps
    return made
