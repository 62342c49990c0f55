"""`mafia-hub read`: read the dice in still pictures."""

import json
import time
from pathlib import Path

import click
from tqdm import tqdm

from hub.errors import HubError
from hub.games.view import Json
from vision.capture.pictures import Picture, annotated, as_jpeg, open_picture
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.reading import ADVICE, Reading


@click.command()
@click.argument("pictures", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each picture.")
@click.option(
    "--expect", metavar="N", type=click.IntRange(0), help="The number of dice thrown. It can only raise doubt."
)
@click.option("--annotate", metavar="DIR", type=Path, help="Save each picture here with the reading drawn on it.")
def read(pictures: tuple[str, ...], as_json: bool, expect: int | None, annotate: Path | None) -> None:
    """Read the dice in still pictures, with no calibration.

    JPEG, HEIC, PNG, WebP, BMP and TIFF are read, up to 100 megapixels. Exits with 1 if any picture cannot be opened.
    """
    reader = Reader()
    failed = False
    for name in tqdm(pictures, unit="picture", disable=None, delay=1, leave=False):
        try:
            picture = open_picture(Path(name))
        except VisionError as error:
            failed = True
            if as_json:
                tqdm.write(json.dumps({"file": name, "error": str(error)}))
            click.echo(f"{name}: {error}", err=True)
            continue
        began = time.perf_counter()
        reading = reader.read(picture.frame)
        report = _report(name, picture, reading, expect) | {"ms": round((time.perf_counter() - began) * 1000, 1)}
        tqdm.write(json.dumps(report) if as_json else _in_words(report))
        if annotate:
            _save(annotate, Path(name), as_jpeg(annotated(picture.frame, reading.dice), longest=2400))
    if failed:
        raise SystemExit(1)


def _report(name: str, picture: Picture, reading: Reading, expect: int | None) -> Json:
    dice = [
        {
            "face": die.face,
            "x": round((die.x + 0.5) * picture.scale),
            "y": round((die.y + 0.5) * picture.scale),
            "size": round(die.size * picture.scale),
            "confidence": round(die.confidence, 3),
        }
        for die in reading.dice
    ]
    doubts = [ADVICE[reading.trouble]] if reading.trouble else []
    if expect is not None and expect != len(dice):
        doubts.append(f"Saw {len(dice)}, expected {expect}.")
    doubts += [f"The {die.face} may be wrong." for die in reading.dice if not die.certain]
    if reading.unexplained:
        doubts.append("Something may or may not be a die.")
    return {"file": name, "faces": reading.faces, "sure": reading.sure(expect), "doubts": doubts, "dice": dice}


def _in_words(report: Json) -> str:
    faces = " ".join(map(str, report["faces"])) or "no dice"
    return f"{report['file']}: {faces}" + ("" if report["sure"] else f"  (not sure: {' '.join(report['doubts'])})")


def _save(folder: Path, picture: Path, jpeg: bytes) -> None:
    """Never over another file: the folder may hold the originals, and two pictures may share a name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / f"{picture.stem}.jpg"
        copy = 1
        while file.exists():
            copy += 1
            file = folder / f"{picture.stem}-{copy}.jpg"
        file.write_bytes(jpeg)
    except OSError as error:
        raise HubError(f"Cannot write in {folder}: {error.strerror}. Choose another --annotate folder.") from error
