"""`mafia-hub watch`: print each throw in a clip."""

import json
import sys
from pathlib import Path

import click
from tqdm import tqdm

from vision.capture.clips import Clip
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.reading import ADVICE
from vision.tray.films import throws_in


@click.command()
@click.argument("video", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each throw.")
@click.option("--expect", metavar="N", type=click.IntRange(1), help="The number of dice in each throw.")
def watch(video: Path, as_json: bool, expect: int | None) -> None:
    """Run the tray watcher over a video, and print each throw once. Dice at rest in the first frame count."""
    clip = Clip(video)
    frames = tqdm(clip.on_demand(), total=clip.length or None, unit="frame", disable=None, delay=1, leave=False)
    throw = None
    for throw in throws_in(frames, Reader(), expect):
        words = f"{throw.frame / clip.fps:6.2f} s: {' '.join(map(str, throw.faces))}"
        if not throw.sure:
            words += "  (not sure)"
        report = {"frame": throw.frame, "faces": throw.faces, "sure": throw.sure}
        tqdm.write(json.dumps(report) if as_json else words)
        if throw.trouble:
            tqdm.write(ADVICE[throw.trouble], sys.stderr)
    if throw is None and clip.was_cut_short:
        raise VisionError(f"{video} is damaged or cut short, and what is left shows no throw. Save it again.")
    if throw is None:
        click.echo("No dice were seen at rest. They must be in view, and at least 25 pixels wide.", err=True)
