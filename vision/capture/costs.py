"""How large a picture may be, by what its header says it would take to decode."""

import math
from typing import IO

from PIL import ExifTags, Image, JpegImagePlugin, TiffImagePlugin

MOST_MEGAPIXELS = 100
LONGEST_SIDE = 40_000
MOST_BYTES = 205 * 10**6  # which leaves a running hub under 400 MB
DECODED = 4  # bytes for each pixel that Pillow holds
BYTES_A_PIXEL = {"WEBP": 8, "AVIF": 12.5, "HEIF": 8}  # their decoders hold more than one copy


def most_megapixels(image: Image.Image, file: IO[bytes]) -> int:
    """For a picture saved as this one is. Pillow has read its header, and no more."""
    return min(MOST_MEGAPIXELS, int(MOST_BYTES / _bytes_a_pixel(image, file) / 10**6))


def _bytes_a_pixel(image: Image.Image, file: IO[bytes]) -> float:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        return _of_a_jpeg(image, file)
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        return _of_a_tiff(image)
    if image.format in BYTES_A_PIXEL:
        return BYTES_A_PIXEL[image.format] * (2 if getattr(image, "is_animated", False) else 1)
    return DECODED


def _of_a_jpeg(image: JpegImagePlugin.JpegImageFile, file: IO[bytes]) -> float:
    """It is reduced as it is decoded. One saved in several scans is held whole first, at two bytes a sample."""
    samplings = [across * down for _, across, down, _ in image.layer]
    if not image.info.get("progressive") and _is_one_scan(file, len(samplings)):
        return 1
    return 2 * sum(samplings) / max(*samplings, 1) + 0.5


def _is_one_scan(file: IO[bytes], colours: int) -> bool:
    """Whether the header that Pillow has just passed is that of a scan of every colour."""
    length = 6 + 2 * colours
    file.seek(max(0, file.tell() - length - 2))
    return file.read(length + 2).startswith(b"\xff\xda\x00" + bytes([length, colours]))


def _of_a_tiff(image: TiffImagePlugin.TiffImageFile) -> float:
    """A turned one is copied. Of a compressed one, a whole strip or tile is held, and so may the file be."""
    tags = image.tag_v2
    cost = DECODED * (1 if tags.get(ExifTags.Base.Orientation, 1) == 1 else 2)
    if image.info.get("compression") == "raw":
        return cost
    pixels = image.width * image.height
    rows = min(tags.get(TiffImagePlugin.ROWSPERSTRIP, math.inf), max(image.size))
    tile = tags.get(TiffImagePlugin.TILEWIDTH, 0) * tags.get(TiffImagePlugin.TILELENGTH, 0)
    depth = max(DECODED, sum(tags.get(TiffImagePlugin.BITSPERSAMPLE, (8,))) / 8)
    stored = sum(tags.get(TiffImagePlugin.STRIPBYTECOUNTS) or tags.get(TiffImagePlugin.TILEBYTECOUNTS) or ())
    return float(cost + (depth * (tile or min(pixels, rows * max(image.size))) + stored) / pixels)
