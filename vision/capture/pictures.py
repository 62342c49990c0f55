"""Open pictures however they were saved, and draw readings on them."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Frame
from vision.errors import VisionError
from vision.reading import Die

MOST_PIXELS = 100_000_000
LONGEST = 2400  # larger pictures are read at this size or a little less
KINDS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF")
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
TOO_LARGE = f"It has more than {MOST_PIXELS // 10**6} megapixels. Save a smaller copy."
DAMAGED = "The picture is cut short or damaged. Copy or save it again."


@dataclass(frozen=True)
class Picture:
    """A picture, ready to be read."""

    frame: Frame  # upright, and perhaps reduced
    scale: float  # the saved picture's pixels for each of the frame's


def open_picture(source: Path | bytes) -> Picture:
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()))
    except OSError as error:
        raise VisionError(f"Cannot open it: {error.strerror}. Check the file's name.") from error


def _decode(file: BinaryIO) -> Picture:
    head = file.read(12)
    if not head:
        raise VisionError("The file is empty. Copy or save the picture again.")
    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=[kind for kind in KINDS if kind in Image.OPEN])
            if image.width * image.height > MOST_PIXELS:
                raise VisionError(TOO_LARGE)
            longest = max(image.size)
            image.draft(None, (image.width * LONGEST // (2 * longest) + 1, image.height * LONGEST // (2 * longest) + 1))
            ImageOps.exif_transpose(image, in_place=True)
            frame = _as_frame(image)
    except Image.DecompressionBombError as error:
        raise VisionError(TOO_LARGE) from error
    except UnidentifiedImageError as error:
        if head[4:8] == b"ftyp" and head[8:] in HEIC_BRANDS:
            raise VisionError(
                "HEIC pictures cannot be read. Export it as JPEG, or on an iPhone choose "
                "Settings > Camera > Formats > Most Compatible."
            ) from error
        raise VisionError("This is not a picture. Use JPEG, PNG, WebP, BMP or TIFF.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise VisionError(DAMAGED) from error
    return Picture(frame, longest / max(frame.shape[:2]))


def _as_frame(image: Image.Image) -> Frame:
    if image.mode.startswith(("I", "F")):  # deep grey, which Pillow would clip
        deep = np.asarray(image)
        image = Image.fromarray(cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / max(float(deep.max()), 1e-6)))
    image = image.convert("RGBA") if image.has_transparency_data else image
    image = image if image.mode in ("RGB", "RGBA", "L") else image.convert("RGB")
    if max(image.size) > LONGEST:
        image = image.reduce(-(-max(image.size) // LONGEST))
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image)
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)


def annotated(frame: Frame, dice: tuple[Die, ...]) -> Frame:
    """A copy with each die ringed and numbered; a doubtful one is orange and has a question mark."""
    drawn = frame.copy()
    for die in dice:
        colour, weight = (80, 220, 60) if die.certain else (0, 150, 255), max(1, round(die.size / 20))
        cv2.circle(drawn, (round(die.x), round(die.y)), round(die.size * 0.75), colour, weight, cv2.LINE_AA)
        label, corner = (
            f"{die.face}{'' if die.certain else '?'}",
            (round(die.x + die.size * 0.55), round(die.y - die.size * 0.55)),
        )
        for ink, extra in (((0, 0, 0), 3), (colour, 0)):
            cv2.putText(drawn, label, corner, 0, max(0.45, die.size / 45), ink, weight + extra, cv2.LINE_AA)
    return drawn


def as_jpeg(frame: Frame, longest: int = 960) -> bytes:
    zoom = longest / max(frame.shape[:2])
    if zoom < 1:
        frame = cv2.resize(frame, (max(1, round(frame.shape[1] * zoom)), max(1, round(frame.shape[0] * zoom))))
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
