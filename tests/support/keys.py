"""Find the keys of the catalogue that the code, the page and the cards use. A part that is worked out stands as *."""

import ast
import re
from fnmatch import fnmatchcase
from functools import cache

from tests.support.hubs import ROOT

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
    "ask.first_seat": "who",
    "sevens.deed": "who",
    "sevens.offer": "length",
    "sevens.ask_stopped": "dice",
    "buck.offer": "length",
}


def _in_python(file):
    for call in ast.walk(ast.parse(file.read_text())):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "Upload":
            yield call.args[1].value, {"kilobytes", "megabytes"}
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in ("line", "words", "_words"):
            key = call.args[0]
            if ast.unparse(key).endswith(".refusal"):
                continue
            gaps = {keyword.arg for keyword in call.keywords}
            if isinstance(key, ast.Constant):
                yield key.value, gaps
                continue
            assert isinstance(key, ast.JoinedStr), f"{file.name}, line {call.lineno}: spell the key out"
            yield "".join(part.value if isinstance(part, ast.Constant) else "*" for part in key.values), gaps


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


@cache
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
            made[key] = made.get(key, gaps) & gaps
    return made


def gaps_given(key, made):
    """None if nothing uses the key."""
    uses = [made[key]] if key in made else [gaps for one, gaps in made.items() if "*" in one and fnmatchcase(key, one)]
    later = {gap for start, gap in FILLED_LATER.items() if key.startswith(start)}
    return later.union(*uses) if uses else None


def keys_used(catalogue):
    """Each key of that catalogue that the code uses, with its gaps."""
    given = {key: gaps_given(key, keys_made()) for key in catalogue.entries}
    return {key: gaps for key, gaps in given.items() if gaps is not None}
