import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageFile

from tests.support.hubs import ROOT
from vision.capture.pictures import open_picture
from vision.errors import VisionError

ORIGINAL = Image.open(ROOT / "tests/fixtures/throw.jpg")
HEIC = ROOT / "tests/fixtures/throw.heic"  # the same, on its side


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def turned(orientation, turn, kind="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(ORIGINAL.transpose(turn), kind, exif=exif, **({} if kind == "TIFF" else {"quality": 95}))


def with_a_clear_corner():
    image = ORIGINAL.convert("RGBA")
    image.putpixel((0, 0), (0, 0, 0, 0))
    return image


WAYS = {
    "turned left": lambda: turned(6, Image.Transpose.ROTATE_90),
    "upside down": lambda: turned(3, Image.Transpose.ROTATE_180),
    "turned webp": lambda: turned(8, Image.Transpose.ROTATE_270, "WEBP"),
    "turned tiff": lambda: turned(6, Image.Transpose.ROTATE_90, "TIFF"),
    "turned png": lambda: turned(8, Image.Transpose.ROTATE_270, "PNG"),
    "turned avif": lambda: turned(6, Image.Transpose.ROTATE_90, "AVIF"),
    "webp with alpha": lambda: saved(with_a_clear_corner(), "WEBP", lossless=True),
    "moving webp": lambda: saved(ORIGINAL, "WEBP", save_all=True, append_images=[ORIGINAL.rotate(9)], quality=95),
    "compressed tiff": lambda: saved(ORIGINAL, "TIFF", compression="tiff_lzw"),
    "grey": lambda: saved(ORIGINAL.convert("L"), "JPEG"),
    "cmyk": lambda: saved(ORIGINAL.convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(ORIGINAL, "JPEG", progressive=True),
    "with a video after it": lambda: saved(ORIGINAL, "JPEG") + b"ftypmp42" * 999,
    "alpha": lambda: saved(ORIGINAL.convert("RGBA"), "PNG"),
    "grey alpha": lambda: saved(ORIGINAL.convert("LA"), "PNG"),
    "palette": lambda: saved(ORIGINAL.quantize(), "PNG"),
    "16-bit": lambda: cv2.imencode(".png", np.asarray(ORIGINAL)[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
    "16-bit grey": lambda: cv2.imencode(".png", np.asarray(ORIGINAL.convert("L")).astype(np.uint16) * 257)[1].tobytes(),
    "bmp": lambda: saved(ORIGINAL, "BMP"),
    "tiff": lambda: saved(ORIGINAL, "TIFF"),
    "48 megapixels": lambda: saved(ORIGINAL.resize((8400, 5727)), "JPEG"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_picture_reads_the_same_however_it_was_saved(reader, way, tmp_path):
    (file := tmp_path / "würfel -1").write_bytes(WAYS[way]())
    picture, plain = open_picture(file), reader.read(open_picture(ROOT / "tests/fixtures/throw.jpg").frame)
    reading, zoom = reader.read(picture.frame), 440 / 8400 if "megapixels" in way else 1
    assert reading.faces == [1, 2, 3, 3, 6] and reading.sure()
    places = [place * picture.scale * zoom for die in reading.dice for place in (die.x, die.y)]
    assert places == pytest.approx([place for die in plain.dice for place in (die.x, die.y)], abs=3)


def claiming(side):
    png = bytearray(saved(Image.new("RGB", (8, 8)), "PNG"))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    return bytes(png)


def webp_claiming(side):
    return saved(Image.new("RGB", (77, 77)), "WEBP").replace(b"M\0M\0", struct.pack("<HH", side, side))


def test_a_jpeg_may_have_a_hundred_megapixels_since_it_is_reduced_as_it_is_decoded():
    assert open_picture(saved(Image.new("L", (10_000, 10_000)), "JPEG")).frame.shape[0] <= 2400


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "empty"),
        (lambda: b"dear diary", "not a picture"),
        (lambda: HEIC.read_bytes()[:-2000], "cut short"),
        (lambda: claiming(7_300), "52 megapixels"),
        (lambda: claiming(60_000), "52 megapixels"),
        (lambda: webp_claiming(7_300), "52 megapixels"),
        (lambda: saved(Image.new("1", (1, 50_000)), "PNG"), "side of more than 40,000"),
    ],
)
def test_bad_files_are_named_before_room_is_made_for_pixels(content, words, monkeypatch):
    content = content()
    monkeypatch.setattr(ImageFile.ImageFile, "load_prepare", lambda _: pytest.fail("it began to decode"))
    with pytest.raises(VisionError, match=words):
        open_picture(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "BMP", "WEBP"])
@pytest.mark.parametrize("share", [0.1, 0.9])
def test_a_file_that_is_cut_short_is_named(kind, share):
    whole = saved(ORIGINAL, kind)
    with pytest.raises(VisionError, match="cut short"):
        open_picture(whole[: int(share * len(whole))])


def test_a_heic_photo_is_read_upright(reader):
    frame = open_picture(HEIC).frame
    assert frame.shape == open_picture(HEIC.with_suffix(".jpg")).frame.shape
    assert reader.read(frame).faces == [1, 2, 3, 3, 6]
