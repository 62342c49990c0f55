"""Programs that stand in for aplay and espeak-ng."""

import os
import wave

APLAY = """#!/bin/sh
case $1 in
  -l) echo "card 0: vc4hdmi"; exit ;;
  -L) printf 'null\\nplughw:CARD=vc4hdmi,DEV=0\\n    hdmi\\nplughw:CARD=Device,DEV=0\\n    USB Audio\\n'; exit ;;
esac
cd "$(dirname "$0")"
[ -e hang ] && exec sleep 100
[ -e fail ] && exit 1
cp "$4" played.wav
echo "$3 $(wc -c <"$4")" >>played
[ "$(wc -c <"$4")" -lt 800000 ] || exec sleep 20
"""
ESPEAK = """#!/bin/sh
cat >>"$(dirname "$0")/spoken"
for file; do :; done
cp "$(dirname "$0")/click.wav" "$file"
"""


def fake_sound(folder, *, espeak=True):
    """The PATH on which they are found. A file named `hang` or `fail` in the folder makes aplay do so."""
    folder.mkdir(exist_ok=True)
    for name, text in {"aplay": APLAY, **({"espeak-ng": ESPEAK} if espeak else {})}.items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    with wave.open(str(folder / "click.wav"), "wb") as clip:
        clip.setparams((1, 2, 22050, 0, "NONE", ""))
        clip.writeframes(b"\x00\x10" * 100)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"
