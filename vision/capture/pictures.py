"""Open pictures however they were saved, and draw readings on them."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from pi_heif import is_supported, register_heif_opener
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vision.arrays import Frame
from vision.errors import VisionError
from vision.reading import Die

MOST_MEGAPIXELS = 52  # as decoded, which for a JPEG is already reduced
LONGEST_SIDE = 40_000
STRIP_PIXELS = 2**20
LONGEST = 2400  # larger pictures are read at this size or a little less
KINDS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF", "HEIF")
TOO_LARGE = f"It has more than {MOST_MEGAPIXELS} megapixels. Save a smaller copy."
NO_PICTURE = "This is not a picture. Use JPEG, HEIC, PNG, WebP, BMP or TIFF."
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
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=[kind for kind in KINDS if kind in Image.OPEN])
            longest = max(image.size)
            image.draft(None, (image.width * LONGEST // (2 * longest) + 1, image.height * LONGEST // (2 * longest) + 1))
            _check_size(image)
            small = _reduced_webp(image, file) if image.format == "WEBP" else _reduced(image)
            frame = _as_frame(_upright(small, image))
    except Image.DecompressionBombError as error:
        raise VisionError(TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise VisionError(DAMAGED if is_supported(head) else NO_PICTURE) from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError) as error:
        raise VisionError(DAMAGED) from error
    return Picture(frame, longest / max(frame.shape[:2]))


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MOST_MEGAPIXELS * 10**6:
        raise VisionError(TOO_LARGE)
    if max(image.size) > LONGEST_SIDE:
        raise VisionError(f"It has a side of more than {LONGEST_SIDE:,} pixels. Save a smaller copy.")


def _shrinking(image: Image.Image) -> int:
    return -(-max(image.size) // LONGEST)


def _reduced(image: Image.Image) -> Image.Image:
    """A strip at a time, since converting the whole would make a second copy of it."""
    factor = _shrinking(image)
    rows = factor * max(1, STRIP_PIXELS // (factor * image.width))
    tops = range(0, image.height, rows)

    def strip(top: int) -> Image.Image:
        return image.crop((0, top, image.width, min(top + rows, image.height)))

    is_deep_grey = image.mode.startswith(("I", "F"))
    brightest = max(float(np.asarray(strip(top)).max()) for top in tops) if is_deep_grey else None
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    for top in tops:
        part = strip(top) if brightest is None else _shallow(strip(top), brightest)
        small.paste(part.convert(mode).reduce(factor), (0, top // factor))
    return small


def _shallow(deep: Image.Image, brightest: float) -> Image.Image:
    """Pillow would clip it."""
    return Image.fromarray(cv2.convertScaleAbs(np.asarray(deep, np.float32), alpha=255 / max(brightest, 1e-6)))


def _reduced_webp(image: Image.Image, file: BinaryIO) -> Image.Image:
    """OpenCV decodes it in a quarter of the memory that Pillow takes."""
    if getattr(image, "is_animated", False):
        return _reduced(image)
    file.seek(0)
    whole = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if whole is None:
        raise VisionError(DAMAGED)
    size = (-(-image.width // _shrinking(image)), -(-image.height // _shrinking(image)))
    small = cv2.resize(whole, size, interpolation=cv2.INTER_AREA)
    return Image.fromarray(cv2.cvtColor(small, cv2.COLOR_BGRA2RGBA if small.shape[2] == 4 else cv2.COLOR_BGR2RGB))


def _upright(small: Image.Image, saved: Image.Image) -> Image.Image:
    small.getexif()[ExifTags.Base.Orientation] = saved.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _as_frame(image: Image.Image) -> Frame:
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image).convert("RGB")
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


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
